package dev.inlay.internal.parquet;

import dev.inlay.internal.batch.Presence;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.Swar;
import java.util.Arrays;

/// Parquet's mix of runs and bit-packed groups of eight, for levels and dictionary ids.
final class Hybrid {
  /// Shorter runs save little, and break up the stretches that the codec compresses well.
  private static final int SHORTEST_RUN = 24;

  private Hybrid() {}

  static int widthOf(int largest) {
    return Integer.SIZE - Integer.numberOfLeadingZeros(largest);
  }

  static void encode(char[] values, int from, int to, int width, ByteBuilder out) {
    int packedFrom = from;
    for (int at = nextRun(values, from, to); at < to; at = nextRun(values, packedFrom, to)) {
      writePacked(values, packedFrom, at, width, out);
      packedFrom = at + runLength(values, at, to);
      writeRun(values[at], packedFrom - at, width, out);
    }
    writePacked(values, packedFrom, to, width, out);
  }

  /// Encodes the definition levels of a top-level column straight from its runs, 64 rows at a time.
  /// A level for each row would cost a sparse column far more than its values do.
  static void encodePresence(Presence present, int from, int to, ByteBuilder out) {
    long[] words = present.bitmap(from, to);
    int whole = (to - from) / Long.SIZE;
    int packedFrom = 0;
    for (int at = 0; at < whole; ) {
      long word = words[at];
      int start = at++;
      if (word == 0 || word == -1) {
        while (at < whole && words[at] == word) {
          at++;
        }
        writeBits(words, packedFrom, (start - packedFrom) * Long.BYTES, out);
        writeRun((int) word & 1, (at - start) * Long.SIZE, 1, out);
        packedFrom = at;
      }
    }
    writeBits(words, packedFrom, Math.ceilDiv(to - from, 8) - packedFrom * Long.BYTES, out);
  }

  private static void writeBits(long[] words, int firstWord, int groups, ByteBuilder out) {
    if (groups > 0) {
      writeVarint((long) groups << 1 | 1, out);
      byte[] bytes = out.reserve(groups);
      for (int at = 0; at < groups; at += Long.BYTES) {
        Swar.putWord(bytes, out.size() + at, words[firstWord + at / Long.BYTES]);
      }
      out.setSize(out.size() + groups);
    }
  }

  /// Only the last packed stretch may be padded, so a run can start only after whole groups.
  private static int nextRun(char[] values, int from, int to) {
    for (int at = from; at + SHORTEST_RUN <= to; at += 8) {
      int first = values[at];
      int differences =
          (first ^ values[at + 3])
              | (first ^ values[at + 7])
              | (first ^ values[at + 12])
              | (first ^ values[at + 17])
              | (first ^ values[at + SHORTEST_RUN - 1]);
      if (differences == 0 && runLength(values, at, at + SHORTEST_RUN) == SHORTEST_RUN) {
        return at;
      }
    }
    return to;
  }

  private static int runLength(char[] values, int at, int to) {
    int change = Arrays.mismatch(values, at, to - 1, values, at + 1, to);
    return change < 0 ? to - at : change + 1;
  }

  static void writeRun(int value, int length, int width, ByteBuilder out) {
    writeVarint((long) length << 1, out);
    for (int bits = 0; bits < width; bits += 8) {
      out.write(value >>> bits);
    }
  }

  private static void writePacked(char[] values, int from, int to, int width, ByteBuilder out) {
    if (from == to) {
      return;
    }
    int whole = (to - from) / 8;
    int groups = (to - from + 7) / 8;
    writeVarint((long) groups << 1 | 1, out);
    byte[] bytes = out.reserve(groups * width);
    for (int group = 0; group < whole; group++) {
      packGroup(values, from + 8 * group, width, bytes, out.size() + group * width);
    }
    if (whole < groups) {
      char[] last = new char[8];
      System.arraycopy(values, from + 8 * whole, last, 0, (to - from) % 8);
      packGroup(last, 0, width, bytes, out.size() + whole * width);
    }
    out.setSize(out.size() + groups * width);
  }

  private static void packGroup(char[] values, int at, int width, byte[] bytes, int position) {
    long low = packFour(values, at, width);
    long high = packFour(values, at + 4, width);
    // Two shifts, as one of 64 would be taken for none.
    Swar.putWord(bytes, position, low | (high << (2 * width) << (2 * width)));
    Swar.putWord(bytes, position + 8, high >>> (32 - 2 * width) >>> (32 - 2 * width));
  }

  private static long packFour(char[] values, int at, int width) {
    return values[at]
        | (long) values[at + 1] << width
        | (long) values[at + 2] << (2 * width)
        | (long) values[at + 3] << (3 * width);
  }

  private static void writeVarint(long value, ByteBuilder out) {
    for (; value > 0x7f; value >>>= 7) {
      out.write((int) value | 0x80);
    }
    out.write((int) value);
  }
}
