package dev.inlay.internal.typing;

import static dev.inlay.internal.typing.Traits.BARE_DATE;
import static dev.inlay.internal.typing.Traits.DAY_FIRST;
import static dev.inlay.internal.typing.Traits.EITHER_ORDER;
import static dev.inlay.internal.typing.Traits.FAR_YEAR;
import static dev.inlay.internal.typing.Traits.LOCAL_TIME;
import static dev.inlay.internal.typing.Traits.MOMENT;
import static dev.inlay.internal.typing.Traits.MONTH_FIRST;
import static dev.inlay.internal.typing.Traits.NANOSECONDS;
import static dev.inlay.internal.typing.Traits.TIME;
import static dev.inlay.internal.typing.Traits.TWO_DIGIT_YEAR;
import static dev.inlay.internal.typing.Traits.WITH_OFFSET;

import dev.inlay.internal.bytes.Swar;
import java.time.LocalDate;
import java.util.List;

/// One spelling taken apart as a date, a time, or both. Reused from value to value.
final class MomentText {
  static final long NOT_A_DAY = Long.MIN_VALUE;

  // The years that a count of nanoseconds reaches.
  static final int FIRST_NEAR_YEAR = 1678;
  static final int LAST_NEAR_YEAR = 2261;

  private static final int LONGEST = 64;
  static final List<String> MONTHS =
      List.of(
          "january",
          "february",
          "march",
          "april",
          "may",
          "june",
          "july",
          "august",
          "september",
          "october",
          "november",
          "december");
  static final List<String> WEEKDAYS =
      List.of("thursday", "friday", "saturday", "sunday", "monday", "tuesday", "wednesday");

  private byte[] text = {};
  private int at;
  private int end;

  /// How many digits the last [#number] had.
  private int digits;

  private int year;
  private int month;
  private int day;

  /// Whether month and day may be the other way round, as in `3/4/2024`.
  private boolean swappable;

  private boolean hasTime;
  boolean hasOffset;
  long nanoOfDay;
  int offsetSeconds;

  /// Returns the traits of a trimmed date with or without a time, or 0 if it is none.
  long parseDate(byte[] bytes, int from, int to) {
    if (to - from < 6 || to - from > LONGEST) {
      return 0;
    }
    begin(bytes, from, to);
    int weekday = name(WEEKDAYS);
    if (weekday >= 0 && !gap()) {
      return 0;
    }
    if (!(Ascii.isDigit(peek()) ? dateFromNumber() : dateFromMonth())) {
      return 0;
    }
    boolean twoDigitYear = digits == 2 && year < 100;
    if (at < end
        && !(!hasTime && (skip('T') || skip('t') || gap()) && clock(true) && zone() && at == end)) {
      return 0;
    }
    if (twoDigitYear) {
      year += 2000;
      return order() < 0 ? 0 : TWO_DIGIT_YEAR;
    }
    long order = order();
    if (order < 0 || (weekday >= 0 && !swappable && Math.floorMod(epochDay(false), 7) != weekday)) {
      return 0;
    }
    return MOMENT
        | order
        | precision()
        | (isFar(year) ? FAR_YEAR : 0)
        | (hasOffset ? WITH_OFFSET : hasTime ? LOCAL_TIME : BARE_DATE);
  }

  /// Returns the traits of a trimmed time of day, or 0 if it is none.
  ///
  /// @param anyHour whether to take `1:30`, which alone is as likely a duration or a score
  long parseTime(byte[] bytes, int from, int to, boolean anyHour) {
    begin(bytes, from, to);
    return clock(anyHour) && at == end ? TIME | precision() : 0;
  }

  static boolean isFar(int year) {
    return year < FIRST_NEAR_YEAR || year > LAST_NEAR_YEAR;
  }

  private void begin(byte[] bytes, int from, int to) {
    text = bytes;
    at = from;
    end = to;
    swappable = false;
    hasTime = false;
    hasOffset = false;
    nanoOfDay = 0;
    offsetSeconds = 0;
  }

  private long precision() {
    return nanoOfDay % 1000 == 0 ? 0 : NANOSECONDS;
  }

  /// Returns which orders of day and month give a real date, or -1 for none.
  private long order() {
    boolean asRead = epochDay(false) != NOT_A_DAY;
    if (!swappable) {
      return asRead ? 0 : -1;
    }
    boolean swapped = epochDay(true) != NOT_A_DAY;
    return asRead ? (swapped ? EITHER_ORDER : DAY_FIRST) : (swapped ? MONTH_FIRST : -1);
  }

  long epochDay(boolean monthFirst) {
    return swappable && monthFirst ? epochDay(year, day, month) : epochDay(year, month, day);
  }

  static long epochDay(int year, int month, int day) {
    if (year < 1 || month < 1 || month > 12 || day < 1) {
      return NOT_A_DAY;
    }
    boolean real = day <= 28 || day <= LocalDate.of(year, month, 1).lengthOfMonth();
    return real ? LocalDate.of(year, month, day).toEpochDay() : NOT_A_DAY;
  }

  private boolean dateFromNumber() {
    int first = number();
    int firstDigits = digits;
    int separator = peek();
    if (separator != '-' && separator != '/' && separator != '.' && separator != ' ') {
      return false;
    }
    at++;
    if (firstDigits == 4) {
      year = first;
      return separator != ' ' && monthAndDay(separator);
    }
    day = first;
    month = name(MONTHS) + 1;
    if (month == 0) {
      month = number();
      swappable = separator != '.';
      if (separator == ' ' || digits == 0 || digits > 2) {
        return false;
      }
    }
    // With a short year, `1.2.10` is far more likely a version.
    boolean padded = firstDigits == 2 && digits == 2;
    return firstDigits <= 2
        && skip(separator)
        && year()
        && (digits == 4 || separator != '.' || padded);
  }

  /// After points both parts need two digits, since `2024.1.2` is a version.
  private boolean monthAndDay(int separator) {
    int fewest = separator == '.' ? 2 : 1;
    month = number();
    if (digits < fewest || digits > 2 || !skip(separator)) {
      return false;
    }
    day = number();
    boolean valid = digits >= fewest && digits <= 2;
    digits = 4;
    return valid;
  }

  /// Reads `March 31, 2024`, or `Jul 30 07:44:10 -0700 2017` with the year last.
  private boolean dateFromMonth() {
    month = name(MONTHS) + 1;
    if (month == 0 || !gap()) {
      return false;
    }
    day = number();
    if (digits == 0 || digits > 2 || !gap()) {
      return false;
    }
    int afterDay = at;
    if (!clock(true)) {
      at = afterDay;
      return year();
    }
    return zone() && gap() && year();
  }

  private boolean year() {
    year = number();
    return digits == 4 || digits == 2;
  }

  private boolean clock(boolean anyHour) {
    int hour = number();
    int hourDigits = digits;
    if (hourDigits == 0 || hourDigits > 2 || !skip(':')) {
      return false;
    }
    int minute = twoDigits();
    boolean hasSeconds = skip(':');
    int second = hasSeconds ? twoDigits() : 0;
    long nanos = hasSeconds && (skip('.') || skip(',')) ? fractionOfSecond() : 0;
    int halfOfDay = halfOfDay();
    if (halfOfDay >= 0) {
      hour = hour < 1 || hour > 12 ? 24 : hour % 12 + 12 * halfOfDay;
    }
    if (hour > 23 || minute > 59 || second > 59 || nanos < 0) {
      return false;
    }
    nanoOfDay = (hour * 3600L + minute * 60L + second) * 1_000_000_000L + nanos;
    hasTime = true;
    return anyHour || hourDigits == 2 || hasSeconds || halfOfDay >= 0;
  }

  /// Returns nanoseconds, or -1 if there are no digits or more than they can hold.
  private long fractionOfSecond() {
    int from = at;
    long nanos = 0;
    for (long unit = 100_000_000; Ascii.isDigit(peek()); unit /= 10) {
      int digit = text[at++] - '0';
      if (unit == 0 && digit != 0) {
        return -1;
      }
      nanos += digit * unit;
    }
    return at == from ? -1 : nanos;
  }

  /// Returns 0 for AM, 1 for PM and -1 for neither. Recent systems put U+202F before them.
  private int halfOfDay() {
    boolean narrowSpace = ((int) Swar.word(text, at) & 0xffffff) == 0xaf80e2;
    int word = at + (narrowSpace ? 3 : peek() == ' ' ? 1 : 0);
    if (word + 2 > end || (text[word + 1] | 0x20) != 'm') {
      return -1;
    }
    int half = "ap".indexOf(text[word] | 0x20);
    at = half < 0 ? at : word + 2;
    return half;
  }

  /// Reads a zone if there is one. Returns false only for a malformed one.
  private boolean zone() {
    int before = at;
    skip(' ');
    if (skipWord("z")) {
      hasOffset = true;
      return true;
    }
    hasOffset = skipWord("utc") || skipWord("gmt");
    int sign = skip('+') ? 1 : skip('-') ? -1 : 0;
    if (sign == 0) {
      at = hasOffset ? at : before;
      return true;
    }
    int hours = twoDigits();
    int minutes = skip(':') || Ascii.isDigit(peek()) ? twoDigits() : 0;
    offsetSeconds = sign * (hours * 3600 + minutes * 60);
    hasOffset = true;
    return hours <= 18 && minutes <= 59;
  }

  /// Returns the index of the name whose three letters or whole come next, or -1.
  private int name(List<String> names) {
    int wordEnd = at;
    while (wordEnd < end && Ascii.isLetter(text[wordEnd])) {
      wordEnd++;
    }
    for (int i = 0; wordEnd - at >= 3 && i < names.size(); i++) {
      String name = names.get(i);
      boolean whole =
          wordEnd - at == 3
              || wordEnd - at == name.length()
              || Ascii.isWord(text, at, wordEnd, "sept");
      if (whole && Ascii.startsWord(text, at, wordEnd, name)) {
        at = wordEnd;
        return i;
      }
    }
    return -1;
  }

  /// Skips spaces, with or without a comma before them.
  private boolean gap() {
    skip(',');
    int from = at;
    while (peek() == ' ') {
      at++;
    }
    return at > from;
  }

  private int number() {
    int value = 0;
    for (digits = 0; digits < 5 && Ascii.isDigit(peek()); digits++) {
      value = 10 * value + text[at++] - '0';
    }
    return value;
  }

  /// Returns 99, which no clock accepts, unless two digits come next.
  private int twoDigits() {
    if (at + 2 > end || !Ascii.isDigit(text[at]) || !Ascii.isDigit(text[at + 1])) {
      return 99;
    }
    at += 2;
    return 10 * (text[at - 2] - '0') + text[at - 1] - '0';
  }

  private int peek() {
    return at < end ? text[at] : -1;
  }

  private boolean skip(int c) {
    boolean found = peek() == c;
    at += found ? 1 : 0;
    return found;
  }

  private boolean skipWord(String word) {
    boolean found = at + word.length() <= end && Ascii.isWord(text, at, at + word.length(), word);
    at += found ? word.length() : 0;
    return found;
  }
}
