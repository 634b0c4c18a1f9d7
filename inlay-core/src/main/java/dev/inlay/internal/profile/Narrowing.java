package dev.inlay.internal.profile;

import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.internal.batch.Types;
import java.math.BigDecimal;
import java.math.BigInteger;

/// Finds the smallest type that holds every value of a column.
final class Narrowing {
  /// A decimal of more digits takes no less room than a double.
  private static final int MOST_DIGITS = 9;

  private static final double LAST_EXACT_INTEGER = 0x1p53;

  private final Scalar type;
  private int decimals;
  private double powerOfTen = 1;
  private boolean areFloats = true;

  /// For dates and times, the ticks that each value so far is a multiple of.
  private long unit;

  Narrowing(Keys keys) {
    this.type = keys.type();
    boolean mayBeDates = type == Scalar.TIMESTAMP || type == Scalar.TIMESTAMP_NS;
    this.unit =
        mayBeDates ? Math.round(keys.ticksPerPlace()) * Scale.SECONDS_PER_DAY : microsecond();
  }

  private long microsecond() {
    return type == Scalar.TIME_NS || type == Scalar.TIMESTAMP_NS || type == Scalar.TIMESTAMPTZ_NS
        ? 1000
        : 1;
  }

  void seeTicks(long[] values, int[] weights, int size) {
    for (int i = 0; i < size && unit > 1; i++) {
      while (weights[i] != 0 && values[i] % unit != 0) {
        unit = unit > microsecond() ? microsecond() : 1;
      }
    }
  }

  void seeReals(long[] bits, int[] weights, int size) {
    for (int i = 0; i < size && (areFloats || decimals <= MOST_DIGITS); i++) {
      double value = weights[i] == 0 ? 0 : Double.longBitsToDouble(bits[i]);
      areFloats &= (float) value == value || Double.isNaN(value);
      while (decimals <= MOST_DIGITS && Math.rint(value * powerOfTen) / powerOfTen != value) {
        decimals++;
        powerOfTen *= 10;
      }
    }
  }

  DataType ofReals(double min, double max) {
    double largest = Math.max(-min, max);
    Scalar real = areFloats ? Scalar.FLOAT32 : type;
    if (decimals == 0 && largest <= (areFloats ? Integer.MAX_VALUE : LAST_EXACT_INTEGER)) {
      return Types.narrowestInteger((long) min, (long) max);
    }
    int digits = Math.max(decimals, Long.toString(Math.round(largest * powerOfTen)).length());
    return areFloats || digits > MOST_DIGITS ? real : new DataType.Decimal(digits, decimals);
  }

  DataType ofTicks(long min, long max) {
    if (Types.isInteger(type)) {
      return Types.narrowestInteger(min, max);
    }
    if (unit != microsecond()) {
      return unit == 1 ? type : Scalar.DATE;
    }
    return switch (type) {
      case TIME_NS -> Scalar.TIME;
      case TIMESTAMP_NS -> Scalar.TIMESTAMP;
      case TIMESTAMPTZ_NS -> Scalar.TIMESTAMPTZ;
      default -> type;
    };
  }

  static DataType ofDecimals(BigDecimal min, BigDecimal max) {
    BigInteger low = min.unscaledValue();
    BigInteger high = max.unscaledValue();
    return min.scale() == 0 && Math.max(low.bitLength(), high.bitLength()) < Long.SIZE
        ? Types.narrowestInteger(low.longValue(), high.longValue())
        : new DataType.Decimal(
            Math.max(min.scale(), Math.max(min.precision(), max.precision())), min.scale());
  }
}
