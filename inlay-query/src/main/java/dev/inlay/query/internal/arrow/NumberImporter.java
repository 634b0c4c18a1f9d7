package dev.inlay.query.internal.arrow;

import dev.inlay.DataType;
import dev.inlay.internal.batch.Decimals;
import dev.inlay.internal.batch.Entries;
import dev.inlay.internal.batch.LeafId;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.bytes.Capacity;
import dev.inlay.internal.bytes.Swar;
import dev.inlay.query.internal.common.Memory;
import java.math.BigInteger;
import java.util.Arrays;

/// Imports whatever a vector holds as longs.
final class NumberImporter extends Importer {
  /// How an element is stored.
  enum Stored {
    /// As a vector holds it, but for its width.
    AS_IS,
    UNSIGNED,
    FLOAT,
    SECONDS,
    MILLISECONDS
  }

  private static final BigInteger PAST_38_DIGITS =
      BigInteger.TEN.pow(DataType.Decimal.MAX_PRECISION);
  private static final long HIGH_HALF_OF_LIMIT = PAST_38_DIGITS.shiftRight(Long.SIZE).longValue();

  private final LeafId id;
  private final String path;
  private final int width;
  private final Stored stored;
  private final int words;
  private byte[] loaded = {};
  private long[] values = {};
  private int size;

  /// @param width the bytes of an element
  NumberImporter(LeafId id, String path, int width, Stored stored) {
    super(id.type());
    this.path = path;
    this.id = id;
    this.width = width;
    this.stored = stored;
    this.words = id.type() instanceof DataType.Decimal ? 2 : 1;
  }

  @Override
  void loadValues(ArrowData array) {
    loaded = Memory.bytes(array.buffer(1), Math.multiplyExact(width, array.length()), loaded);
  }

  @Override
  void appendValues(int from, int to) {
    int first = size;
    size += to - from;
    if (words * size > values.length) {
      values = Arrays.copyOf(values, Capacity.toHold(words * size));
    }
    if (words == 2) {
      appendDecimals(from, to, first);
      return;
    }
    widen(loaded, from, to, width, stored == Stored.UNSIGNED, values, first);
    if (stored != Stored.AS_IS && stored != Stored.UNSIGNED) {
      for (int i = first; i < size; i++) {
        values[i] = converted(values[i]);
      }
    }
  }

  private static void widen(
      byte[] bytes, int from, int to, int width, boolean unsigned, long[] out, int first) {
    int unused = Long.SIZE - Byte.SIZE * width;
    long mask = unsigned ? -1L >>> unused : -1;
    for (int i = from; i < to; i++) {
      out[first + i - from] = (Swar.word(bytes, width * i) << unused >> unused) & mask;
    }
  }

  private long converted(long value) {
    if (stored == Stored.FLOAT) {
      return Double.doubleToRawLongBits(Float.intBitsToFloat((int) value));
    }
    long factor = stored == Stored.SECONDS ? 1_000_000 : 1000;
    if (Math.abs(value) == Long.MAX_VALUE) {
      return value;
    }
    if (Math.abs(value) > Long.MAX_VALUE / factor) {
      throw Importers.refusal(path, "a timestamp is too far off to count in microseconds");
    }
    return value * factor;
  }

  private void appendDecimals(int from, int to, int first) {
    for (int i = from, at = 2 * first; i < to; i++, at += 2) {
      long low = Swar.word(loaded, width * i);
      long high = width == Long.BYTES ? 0 : Swar.word(loaded, width * i + Long.BYTES);
      boolean nearLimit = high >= HIGH_HALF_OF_LIMIT || high <= -HIGH_HALF_OF_LIMIT;
      if ((high < 0 && stored == Stored.UNSIGNED)
          || (nearLimit
              && Decimals.toBigDecimal(high, low, 0).unscaledValue().abs().compareTo(PAST_38_DIGITS)
                  >= 0)) {
        throw Importers.refusal(path, "a number has more than 38 digits");
      }
      values[at] = high;
      values[at + 1] = low;
    }
  }

  @Override
  Vector vector() {
    return new Vector.Leaf(id, present, new Entries.Numbers(values, size, null), null, false);
  }

  @Override
  long bytesOf(ArrowData array) {
    return (long) Long.BYTES * words * array.length();
  }

  @Override
  void clear() {
    super.clear();
    size = 0;
  }
}
