package dev.inlay.cli.show;

import dev.inlay.internal.common.Words;
import dev.inlay.internal.profile.Scale;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Instant;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.Locale;

/// Figures for people, who need fewer digits than a double has.
final class Numerals {
  private static final int DIGITS = 5;

  private Numerals() {}

  /// Keeps five digits, and all before the point. The quartile of a year keeps its two after it.
  static String rounded(double value) {
    double size = Math.abs(value);
    if (!Double.isFinite(value)) {
      return Double.toString(value);
    }
    BigDecimal exact = BigDecimal.valueOf(value);
    return size != 0 && (size < 1e-6 || size >= 1e15)
        ? exact.round(new MathContext(DIGITS)).stripTrailingZeros().toString()
        : exact
            .round(
                new MathContext(
                    Math.max(DIGITS, exact.precision() - exact.scale() + (size < 1e4 ? 2 : 0))))
            .stripTrailingZeros()
            .toPlainString();
  }

  /// The same for an amount, whose digits are grouped.
  static String amount(double value) {
    double size = Math.abs(value);
    return size < 1e15 && size >= (value == Math.rint(value) ? 1000 : 10_000)
        ? (value < 0 ? "-" : "") + Words.number(Math.round(size))
        : rounded(value);
  }

  /// Shows none and all only where they are just that.
  static String share(long part, long whole) {
    double percent = 100.0 * part / whole;
    if (part == 0 || part == whole) {
      return part == 0 ? "0%" : "100%";
    }
    return percent < 0.1
        ? "<0.1%"
        : percent > 99.9
            ? ">99.9%"
            : percent < 10 || percent > 99
                ? Math.round(10 * percent) / 10.0 + "%"
                : Math.round(percent) + "%";
  }

  /// Spells a tick of an axis with the digits that its step needs. A year gets no comma.
  static String tick(double place, double step) {
    double round =
        BigDecimal.valueOf(place)
            .setScale(1 - (int) Math.floor(Math.log10(step)), RoundingMode.HALF_EVEN)
            .doubleValue();
    return Math.abs(round) >= 10_000 && Math.abs(round) < 1e15 && step >= 1
        ? amount(round)
        : Scale.REAL.spell(round);
  }

  /// Spells a tick of an axis of time, down to the unit of its step.
  static String moment(Instant place, double stepSeconds, Scale scale) {
    String pattern = stepSeconds < 1 ? "HH:mm:ss.SSS" : stepSeconds < 60 ? "HH:mm:ss" : "HH:mm";
    if (scale != Scale.TIME) {
      double days = stepSeconds / Scale.SECONDS_PER_DAY;
      pattern =
          days > 360
              ? "u"
              : days > 27 ? "uuuu-MM" : days >= 1 ? "uuuu-MM-dd" : "uuuu-MM-dd " + pattern;
    }
    return DateTimeFormatter.ofPattern(pattern, Locale.ROOT).format(place.atOffset(ZoneOffset.UTC));
  }
}
