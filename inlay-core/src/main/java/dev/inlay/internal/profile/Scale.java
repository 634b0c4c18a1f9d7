package dev.inlay.internal.profile;

import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.internal.print.ValuePrinter;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.time.LocalDate;
import java.time.YearMonth;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// How the values of a type lie along an axis, and where its round places are. A place is a number,
/// or seconds since 1970 or since midnight.
public enum Scale {
  WHOLE,
  REAL,
  DATE,
  MOMENT,
  TIME;

  public static final int SECONDS_PER_DAY = 86_400;
  private static final int[] ROUND_DIGITS = {1, 2, 5};
  private static final int[] ROUND_SECONDS = {
    1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1800, 3600, 7200, 10_800, 21_600, 43_200
  };
  private static final int[] ROUND_DAYS = {1, 2, 7, 14};
  private static final int[] ROUND_MONTHS = {1, 2, 3, 6};

  private static final List<String> UNIT_NAMES =
      List.of("second", "minute", "hour", "day", "week", "month", "year");
  private static final double[] UNIT_SECONDS = {
    1, 60, 3600, 86_400, 604_800, 2_629_746, 31_556_952
  };

  /// 5 January 1970, from which weeks are counted.
  private static final long FIRST_MONDAY = 4L * SECONDS_PER_DAY;

  /// Returns null for a type whose values have no place.
  public static @Nullable Scale of(DataType type) {
    if (!(type instanceof Scalar scalar)) {
      return type instanceof DataType.Decimal decimal
          ? (decimal.scale() == 0 ? WHOLE : REAL)
          : null;
    }
    return switch (scalar) {
      case BOOL, INT8, INT16, INT32, INT64 -> WHOLE;
      case FLOAT32, DOUBLE -> REAL;
      case DATE -> DATE;
      case TIME, TIME_NS -> TIME;
      case TIMESTAMP, TIMESTAMP_NS, TIMESTAMPTZ, TIMESTAMPTZ_NS -> MOMENT;
      case STRING, JSON, BINARY -> null;
    };
  }

  public boolean isNumeric() {
    return this == WHOLE || this == REAL;
  }

  /// Returns round places, evenly spaced, that enclose two finite ones in at most so many steps, or
  /// else in two. Whole numbers and dates stay below the last, so that each step has as many.
  public double[] edges(double min, double max, int mostSteps) {
    int steps = Math.max(2, mostSteps);
    double end = this == WHOLE ? max + 1 : this == DATE ? max + SECONDS_PER_DAY : max;
    if (end == min) {
      return new double[] {min, end};
    }
    // A step must be one that doubles of this size can take.
    double least = Math.max(end / steps - min / steps, 2 * Math.ulp(Math.max(-min, end)));
    if (isNumeric() || least < 0.5) {
      return decimalEdges(min, end, steps, this == WHOLE ? Math.max(1, least) : least);
    }
    for (int seconds : this == DATE ? new int[0] : ROUND_SECONDS) {
      if (stepsOf(min, end, seconds) <= steps) {
        return evenEdges(min, end, BigDecimal.valueOf(seconds), 0);
      }
    }
    for (int days : ROUND_DAYS) {
      if (stepsOf(min - FIRST_MONDAY, end - FIRST_MONDAY, days * SECONDS_PER_DAY) <= steps) {
        return evenEdges(min, end, BigDecimal.valueOf((long) days * SECONDS_PER_DAY), FIRST_MONDAY);
      }
    }
    return calendarEdges(min, end, steps);
  }

  private static double stepsOf(double min, double end, double step) {
    return Math.ceil(end / step) - Math.floor(min / step);
  }

  private static double[] decimalEdges(double min, double end, int steps, double least) {
    for (int power = (int) Math.floor(Math.log10(Math.max(least, Double.MIN_NORMAL))); ; power++) {
      for (int digit : ROUND_DIGITS) {
        BigDecimal step = BigDecimal.valueOf(digit, -power);
        if (stepsOf(min, end, step.doubleValue()) <= steps) {
          return evenEdges(min, end, step, 0);
        }
      }
    }
  }

  /// Counts in decimals, so that an edge is the very double that 0.3 is read as.
  private static double[] evenEdges(double min, double end, BigDecimal step, long origin) {
    BigDecimal zero = BigDecimal.valueOf(origin);
    BigDecimal edge =
        BigDecimal.valueOf(min)
            .subtract(zero)
            .divide(step, 0, RoundingMode.FLOOR)
            .multiply(step)
            .add(zero);
    DoubleStream.Builder edges = DoubleStream.builder();
    for (; edge.doubleValue() < end; edge = edge.add(step)) {
      edges.add(Math.max(edge.doubleValue(), -Double.MAX_VALUE));
    }
    return edges.add(Math.min(edge.doubleValue(), Double.MAX_VALUE)).build().distinct().toArray();
  }

  private static double[] calendarEdges(double min, double end, int steps) {
    long first = monthOf(min);
    long last = monthOf(Math.nextDown(end)) + 1;
    for (int choice = 0; ; choice++) {
      int ofYears = choice - ROUND_MONTHS.length;
      long months =
          ofYears < 0
              ? ROUND_MONTHS[choice]
              : 12L
                  * ROUND_DIGITS[ofYears % ROUND_DIGITS.length]
                  * Math.powExact(10L, ofYears / ROUND_DIGITS.length);
      long from = Math.floorDiv(first, months);
      long to = Math.ceilDiv(last, months);
      if (to - from <= steps) {
        return LongStream.rangeClosed(from, to)
            .mapToDouble(step -> startOf(step * months))
            .toArray();
      }
    }
  }

  private static long monthOf(double seconds) {
    LocalDate date = LocalDate.ofEpochDay((long) Math.floor(seconds / SECONDS_PER_DAY));
    return 12L * date.getYear() + date.getMonthValue() - 1;
  }

  private static double startOf(long month) {
    return (double) YearMonth.of(0, 1).plusMonths(month).atDay(1).toEpochDay() * SECONDS_PER_DAY;
  }

  /// Spells a finite place, without the zeros that a round one ends in.
  public String spell(double place) {
    if (isNumeric()) {
      BigDecimal exact = BigDecimal.valueOf(place).stripTrailingZeros();
      return Math.abs(exact.precision() - exact.scale()) < 16
          ? exact.toPlainString()
          : Double.toString(place);
    }
    long micros =
        Math.round(
            Math.floorMod((long) Math.floor(place), SECONDS_PER_DAY) * 1e6
                + (place - Math.floor(place)) * 1e6);
    if (this == TIME) {
      return ValuePrinter.spell(Scalar.TIME, Math.round(place * 1e6));
    }
    String date = LocalDate.ofEpochDay((long) Math.floor(place / SECONDS_PER_DAY)).toString();
    return micros == 0 ? date : date + " " + ValuePrinter.spell(Scalar.TIME, micros);
  }

  /// Returns the last place of a bin that ends at an edge, where places are whole.
  public double lastBefore(double edge) {
    return this == WHOLE ? edge - 1 : this == DATE ? edge - SECONDS_PER_DAY : edge;
  }

  public String spellBin(double from, double to) {
    double last = from == Math.rint(from) && to == Math.rint(to) ? lastBefore(to) : to;
    return last <= from ? spell(from) : spell(from) + " to " + spell(last);
  }

  /// Says how far apart two neighbouring edges are, as in "2 weeks".
  public String spellStep(double from, double to) {
    double step = BigDecimal.valueOf(to).subtract(BigDecimal.valueOf(from)).doubleValue();
    if (isNumeric()) {
      return spell(step);
    }
    int unit = UNIT_SECONDS.length - 1;
    while (unit > 0 && step < 0.9 * UNIT_SECONDS[unit]) {
      unit--;
    }
    double count = unit == 0 ? step : Math.rint(step / UNIT_SECONDS[unit]);
    return count == 1 ? UNIT_NAMES.get(unit) : REAL.spell(count) + " " + UNIT_NAMES.get(unit) + "s";
  }
}
