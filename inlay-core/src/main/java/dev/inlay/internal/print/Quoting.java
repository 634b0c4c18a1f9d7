package dev.inlay.internal.print;

import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.ByteStrings;
import dev.inlay.internal.bytes.Swar;
import java.util.HexFormat;

/// Protects text in CSV and JSON. Both look for the bytes that matter eight at a time.
final class Quoting {
  private static final long QUOTES = '"' * Swar.ONES;
  private static final long SPACES = ' ' * Swar.ONES;

  private Quoting() {}

  /// Returns the index of the first quote, control or `other` in a padded array, or else `end`.
  static int nextSpecial(byte[] text, int from, int end, char other) {
    long others = other * Swar.ONES;
    for (int at = from; at < end; at += 8) {
      long word = Swar.word(text, at);
      long found = ((word ^ QUOTES) - Swar.ONES) | ((word ^ others) - Swar.ONES) | (word - SPACES);
      long special = found & ~word & Swar.HIGH_BITS;
      if (special != 0) {
        return Math.min(end, at + Swar.firstMarked(special));
      }
    }
    return end;
  }

  static void jsonString(byte[] text, int start, int end, ByteBuilder out) {
    out.write('"');
    for (int at = start; at < end; at++) {
      int special = nextSpecial(text, at, end, '\\');
      out.writePadded(text, at, special);
      at = special;
      if (at < end) {
        int named = "\"\\\n\r\t".indexOf(text[at]);
        out.write('\\');
        out.write(
            named >= 0
                ? "\"\\nrt".substring(named, named + 1)
                : "u00" + HexFormat.of().toHexDigits(text[at]));
      }
    }
    out.write('"');
  }

  /// Copies JSON text. A line end there can only be white space, and would break JSON Lines.
  static void jsonOnOneLine(byte[] text, int start, int end, ByteBuilder out) {
    for (int at = start; at < end; at++) {
      out.write(text[at] == '\n' || text[at] == '\r' ? ' ' : text[at]);
    }
  }

  /// Whether a cell would be read back as something else without quotes: as null, as several cells,
  /// or, by many other readers, without its outer spaces.
  static boolean needsCsvQuotes(byte[] text, int start, int end, char delimiter) {
    return hasOddEnds(text, start, end) || nextSpecial(text, start, end, delimiter) < end;
  }

  static boolean anyMayNeedCsvQuotes(ByteStrings cells, char delimiter) {
    int[] offsets = cells.offsets();
    boolean found = nextSpecial(cells.bytes(), 0, cells.byteCount(), delimiter) < cells.byteCount();
    for (int i = 0; i < cells.size() && !found; i++) {
      found = hasOddEnds(cells.bytes(), offsets[i], offsets[i + 1]);
    }
    return found;
  }

  private static boolean hasOddEnds(byte[] text, int start, int end) {
    return start == end
        || text[start] == ' '
        || text[end - 1] == ' '
        || (text[start] == '\\' && text[start + 1] == 'N' && end - start == 2);
  }

  /// Copies a word at a time, and after each quote starts again. JSON has one every few bytes.
  static void csvQuoted(byte[] text, int start, int end, ByteBuilder out) {
    byte[] bytes = out.reserve(Math.multiplyExact(end - start + 1, 2));
    int to = out.size();
    bytes[to++] = '"';
    for (int at = start; at < end; ) {
      long word = Swar.word(text, at);
      long others = word ^ QUOTES;
      int plain = Swar.firstMarked((others - Swar.ONES) & ~others & Swar.HIGH_BITS);
      Swar.putWord(bytes, to, word);
      if (plain < Math.min(Long.BYTES, end - at)) {
        bytes[to + plain + 1] = '"';
        to += plain + 2;
        at += plain + 1;
      } else {
        to += Math.min(Long.BYTES, end - at);
        at += Long.BYTES;
      }
    }
    bytes[to] = '"';
    out.setSize(to + 1);
  }
}
