package dev.inlay.internal.csv;

import dev.inlay.internal.bytes.Swar;

/// Finds the bytes that can matter to CSV's structure: the delimiter, the quote, and controls up to
/// the carriage return. The few harmless controls among them cost less than exact tests would.
final class Marks {
  /// Marks are written four at a time, so the array needs this much room after the last.
  static final int SLACK = 8;

  private static final long PAST_CARRIAGE_RETURN = (0x80 - '\r' - 1) * Swar.ONES;

  /// Gathers the high bits of eight bytes into the top byte of a product.
  private static final long GATHER = 0x0002040810204081L;

  private final long delimiters;
  private final long quotes;

  Marks(Dialect dialect) {
    delimiters = dialect.delimiter() * Swar.ONES;
    quotes = dialect.quote() * Swar.ONES;
  }

  /// Writes the positions of the marks in a stretch of a padded buffer, and returns their number.
  int find(byte[] text, int from, int to, int[] marks) {
    int count = 0;
    for (int block = from; block < to; block += 64) {
      long mask = maskOf(text, block);
      if (to - block < 64) {
        mask &= ~(-1L << (to - block));
      }
      count = flatten(mask, block, marks, count);
    }
    return count;
  }

  private long maskOf(byte[] text, int block) {
    long mask = 0;
    for (int at = 0; at < 64; at += 8) {
      long word = Swar.word(text, block + at);
      long low = word & Swar.LOW_BITS;
      long ordinary =
          ((low ^ delimiters) + Swar.LOW_BITS)
              & ((low ^ quotes) + Swar.LOW_BITS)
              & (low + PAST_CARRIAGE_RETURN);
      mask |= (((~(ordinary | word) & Swar.HIGH_BITS) * GATHER) >>> 56) << at;
    }

    return mask;
  }

  private static int flatten(long mask, int block, int[] marks, int count) {
    int end = count + Long.bitCount(mask);
    for (int i = count; mask != 0; i += 4) {
      marks[i] = block + Long.numberOfTrailingZeros(mask);
      mask &= mask - 1;
      marks[i + 1] = block + Long.numberOfTrailingZeros(mask);
      mask &= mask - 1;
      marks[i + 2] = block + Long.numberOfTrailingZeros(mask);
      mask &= mask - 1;
      marks[i + 3] = block + Long.numberOfTrailingZeros(mask);
      mask &= mask - 1;
    }
    return end;
  }
}
