package dev.inlay.formats.internal.xlsx;

import dev.inlay.internal.common.Intervals;
import java.time.LocalDate;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// What a cell's format makes of its number. A sheet holds dates and times as days.
enum NumberFormat {
  NUMBER,
  DATE,
  TIME,
  DATE_AND_TIME,
  /// Hours that may be more than a day's.
  ELAPSED;

  static final long MILLIS_PER_DAY = 86_400_000;

  /// Day 0 of the 1900 system for dates from March 1900, as it counts a 29 February in that year.
  static final long DAY_ZERO_OF_1900 = LocalDate.of(1899, 12, 30).toEpochDay();

  static final int FIRST_OF_MARCH_1900 = 61;
  static final long LAST_DAY = LocalDate.of(9999, 12, 31).toEpochDay();
  private static final long DAY_ZERO_OF_1904 = LocalDate.of(1904, 1, 1).toEpochDay();

  /// Quoted and escaped characters, padding, colours and locales.
  private static final Pattern LITERALS =
      Pattern.compile("\"[^\"]*\"|[\\\\_*].|\\[(?!h+]|m+]|s+])[^]]*]|general|standard|am/pm|a/p");

  /// Returns a format that is built in. Those from 27 on are of East Asian and Thai locales.
  static NumberFormat of(int id) {
    return switch (id) {
      case 14, 15, 16, 17, 27, 28, 29, 30, 31, 36, 50, 51, 52, 53, 54, 57, 58, 71, 72, 73, 74, 81 ->
          DATE;
      case 18, 19, 20, 21, 32, 33, 34, 35, 45, 47, 55, 56, 75, 76, 78, 80 -> TIME;
      case 22, 77 -> DATE_AND_TIME;
      case 46, 79 -> ELAPSED;
      default -> NUMBER;
    };
  }

  static NumberFormat of(String code) {
    String fields = LITERALS.matcher(code.toLowerCase(Locale.ROOT)).replaceAll("");
    boolean hasTime = fields.contains("h") || fields.contains("s");
    boolean hasDate =
        fields.contains("y") || fields.contains("d") || (fields.contains("m") && !hasTime);
    if (fields.contains("[")) {
      return ELAPSED;
    }
    if (fields.contains("#") || fields.replaceAll("s[.,]0+", "s").contains("0")) {
      return NUMBER;
    }
    return hasDate ? hasTime ? DATE_AND_TIME : DATE : hasTime ? TIME : NUMBER;
  }

  /// Spells days in ISO 8601 to the millisecond, which is as fine as a sheet shows them. Returns
  /// null for a number that is no date.
  @Nullable String spell(double days, boolean from1904) {
    if (this == NUMBER || !(Math.abs(days) < LAST_DAY - DAY_ZERO_OF_1900 + 1)) {
      return null;
    }
    long millis = Math.round(days * MILLIS_PER_DAY);
    long day = Math.floorDiv(millis, MILLIS_PER_DAY);
    if (this == ELAPSED || (day == 0 && (this == TIME || !from1904))) {
      return Intervals.spell(0, 0, 1000 * millis, 0);
    }
    if (day < 0 && this == TIME) {
      return null;
    }
    long time = Math.floorMod(millis, MILLIS_PER_DAY);
    return dateOf(day, from1904)
        + (time == 0 && this == DATE ? "" : " " + Intervals.spell(0, 0, 1000 * time, 0));
  }

  /// Excel has no days below 0. LibreOffice and openpyxl count back from the same day 0.
  private static String dateOf(long day, boolean from1904) {
    if (from1904) {
      return LocalDate.ofEpochDay(DAY_ZERO_OF_1904 + day).toString();
    }
    return day == FIRST_OF_MARCH_1900 - 1
        ? "1900-02-29"
        : LocalDate.ofEpochDay(
                DAY_ZERO_OF_1900 + day + (day > 0 && day < FIRST_OF_MARCH_1900 ? 1 : 0))
            .toString();
  }
}
