package dev.inlay.internal.profile;

import static java.util.Objects.requireNonNull;

import dev.inlay.ColumnProfile.Value;
import dev.inlay.DataType.Scalar;
import dev.inlay.internal.print.ValuePrinter;
import java.math.BigDecimal;
import java.math.RoundingMode;

/// The values of a type that is held in one long, as keys that order as the values do.
///
/// @param ticksPerPlace how many of the type's units make one on its scale
record Keys(Scalar type, Scale scale, double ticksPerPlace) {
  /// Stands for every NaN, and for no number.
  static final long NAN = Long.MAX_VALUE;

  static Keys of(Scalar type) {
    double ticks =
        switch (type) {
          case TIME, TIMESTAMP, TIMESTAMPTZ -> 1e6;
          case TIME_NS, TIMESTAMP_NS, TIMESTAMPTZ_NS -> 1e9;
          default -> 1;
        };
    return new Keys(type, requireNonNull(Scale.of(type)), ticks);
  }

  boolean areReal() {
    return scale == Scale.REAL;
  }

  /// Adding zero makes -0.0 the same as 0.0.
  static long ofReal(double value) {
    return Double.isNaN(value) ? NAN : flipNegative(Double.doubleToRawLongBits(value + 0.0));
  }

  static double realOf(long key) {
    return Double.longBitsToDouble(flipNegative(key));
  }

  private static long flipNegative(long bits) {
    return bits ^ (bits >> 63 >>> 1);
  }

  double placeOf(long key) {
    if (areReal()) { // Widening a float would put 0.7 below the edge at 0.7.
      return type == Scalar.FLOAT32
          ? Double.parseDouble(Float.toString((float) realOf(key)))
          : realOf(key);
    }
    // SQL's infinite dates are stored as the extremes of their type.
    if (!scale.isNumeric()
        && Math.abs(key) == (scale == Scale.DATE ? Integer.MAX_VALUE : Long.MAX_VALUE)) {
      return key * Double.POSITIVE_INFINITY;
    }
    return scale == Scale.DATE ? (double) key * Scale.SECONDS_PER_DAY : key / ticksPerPlace;
  }

  Value valueOf(long key) {
    return new Value(ValuePrinter.spell(type, areReal() ? flipNegative(key) : key), placeOf(key));
  }

  static Value valueOfReal(double value) {
    return new Value(ValuePrinter.spell(Scalar.DOUBLE, Double.doubleToLongBits(value)), value);
  }

  /// Returns the value that lies a share of the way from one key to another.
  Value between(long low, long high, double share) {
    boolean isExact = share == 0 || low == high || Double.isInfinite(placeOf(low));
    if (isExact || Double.isInfinite(placeOf(high))) {
      long key = isExact ? low : high;
      return type == Scalar.BOOL ? valueOfTicks(BigDecimal.valueOf(key)) : valueOf(key);
    }
    BigDecimal from = exactOf(low);
    BigDecimal exact = from.add(exactOf(high).subtract(from).multiply(BigDecimal.valueOf(share)));
    return areReal() ? valueOfReal(exact.doubleValue()) : valueOfTicks(exact);
  }

  private BigDecimal exactOf(long key) {
    return areReal() ? BigDecimal.valueOf(placeOf(key)) : BigDecimal.valueOf(key);
  }

  /// Returns a figure between two values of a type that is not real. A date or time is rounded
  /// down.
  Value valueOfTicks(BigDecimal ticks) {
    return scale.isNumeric()
        ? new Value(ticks.stripTrailingZeros().toPlainString(), ticks.doubleValue())
        : valueOf(ticks.setScale(0, RoundingMode.FLOOR).longValueExact());
  }
}
