package dev.inlay.internal.json;

import dev.inlay.internal.bytes.Swar;
import dev.inlay.internal.io.ByteSource;

/// Guesses where a record starts, from anywhere in the text.
///
/// Lines start after a line end. Elsewhere it reads on for a few records' worth of text: the
/// shallowest level reached is that of the records. It cannot know whether it starts inside a
/// string, but the wrong assumption soon meets prose outside of one.
final class RecordStarts {
  private static final int FEWEST_BYTES = 64 << 10;
  private static final int MOST_BYTES = 8 << 20;

  /// Starts early enough to see the comma before a record that starts right at the position.
  private static final int LOOK_BACK = 256;

  private static final String BARE = "0123456789+-.eEtrufalsnNIiy: \t\r\n";

  private RecordStarts() {}

  static long guess(ByteSource bytes, RecordLayout layout, long position, int longestRecord) {
    long from = Math.max(position - LOOK_BACK, layout.first().position());
    int wanted = (int) (position - from);
    byte[] read = bytes.readUpTo(from, Math.clamp(4L * longestRecord, FEWEST_BYTES, MOST_BYTES));
    byte[] text = Swar.padded(read);
    boolean commas = layout.framing().isContainer();
    int found = commas ? -1 : lineStart(text, wanted, read.length, layout);
    if (found < 0) {
      found = shallowestStart(text, 0, wanted, read.length, commas);
    }
    if (found < 0) {
      found = shallowestStart(text, stringEnd(text, 0, read.length), wanted, read.length, commas);
    }
    return found < 0 ? position : from + found;
  }

  private static int lineStart(byte[] text, int wanted, int end, RecordLayout layout) {
    for (int at = Math.max(wanted, 1); at < end; at++) {
      if (text[at - 1] == '\n'
          && (layout.framing() == RecordLayout.Framing.LINES ? text[at] > ' ' : text[at] == '{')) {
        return at;
      }
    }
    return -1;
  }

  /// Returns -1 if the text cannot be JSON that starts outside a string.
  private static int shallowestStart(byte[] text, int from, int wanted, int end, boolean commas) {
    int depth = 0;
    int best = -1;
    boolean startsNext = false;
    for (int at = from; at < end; at++) {
      byte found = text[at];
      if (found > ' ' && startsNext) {
        best = best < 0 && at >= wanted ? at : best;
        startsNext = false;
      }
      switch (found) {
        case '"' -> at = stringEnd(text, at + 1, end) - 1;
        case '[', '{' -> depth++;
        case ',' -> startsNext = commas && depth == 0;
        case ']', '}' -> {
          best = depth == 0 ? -1 : best;
          depth = Math.max(0, depth - 1);
          startsNext = !commas && depth == 0;
        }
        default -> {
          if (BARE.indexOf(found) < 0) {
            return -1;
          }
        }
      }
    }
    return best;
  }

  private static int stringEnd(byte[] text, int from, int end) {
    int at = Lexer.plainRunEnd(text, from);
    while (at < end && text[at] != '"') {
      at = Lexer.plainRunEnd(text, at + (text[at] == '\\' ? 2 : 1));
    }
    return at + 1;
  }
}
