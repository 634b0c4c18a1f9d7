package dev.inlay.internal.arrow;

import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.internal.batch.Decimals;
import dev.inlay.internal.batch.Entries;
import dev.inlay.internal.batch.LeafId;
import dev.inlay.internal.batch.Types;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.bytes.Capacity;
import dev.inlay.internal.bytes.Swar;
import java.math.BigInteger;
import java.util.Arrays;

/// Imports whatever a vector holds as longs.
final class NumberImporter extends Importer {
  /// How an element is stored.
  enum Stored {
    /// As a vector holds it, but for its width.
    AS_IS,
    UNSIGNED,
    NOT_ZERO,
    HALF_FLOAT,
    FLOAT,
    SECONDS,
    MILLISECONDS,
    DAYS_IN_MILLISECONDS
  }

  private static final long MILLISECONDS_PER_DAY = 86_400_000;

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
    loaded = array.copy(0, width * array.offset(), width * array.length(), loaded);
  }

  @Override
  void appendValues(int from, int to, int firstSlot) {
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
    if (type == Scalar.TIME || type == Scalar.TIME_NS) {
      for (int i = first; i < size; i++) {
        Types.requireTimeOfDay(type, values[i], path);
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
    return switch (stored) {
      case AS_IS, UNSIGNED -> value;
      case NOT_ZERO -> value == 0 ? 0 : 1;
      case HALF_FLOAT -> Double.doubleToRawLongBits(Float.float16ToFloat((short) value));
      case FLOAT -> Double.doubleToRawLongBits(Float.intBitsToFloat((int) value));
      case SECONDS -> inMicroseconds(value, 1_000_000);
      case MILLISECONDS -> inMicroseconds(value, 1000);
      case DAYS_IN_MILLISECONDS -> inDays(value);
    };
  }

  private long inDays(long milliseconds) {
    if (milliseconds % MILLISECONDS_PER_DAY != 0) {
      throw Importers.refusal(path, "a date of " + milliseconds + " milliseconds is no whole day");
    }
    return Math.toIntExact(milliseconds / MILLISECONDS_PER_DAY);
  }

  private long inMicroseconds(long value, long factor) {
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
      long low =
          width == Integer.BYTES
              ? (int) Swar.word(loaded, width * i)
              : Swar.word(loaded, width * i);
      long high =
          width > Long.BYTES
              ? Swar.word(loaded, width * i + Long.BYTES)
              : stored == Stored.UNSIGNED ? 0 : low >> 63;
      boolean isPastHalves =
          width > 2 * Long.BYTES
              && (Swar.word(loaded, width * i + 16) != high >> 63
                  || Swar.word(loaded, width * i + 24) != high >> 63);
      boolean nearLimit = high >= HIGH_HALF_OF_LIMIT || high <= -HIGH_HALF_OF_LIMIT;
      if (isPastHalves
          || (high < 0 && stored == Stored.UNSIGNED)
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
