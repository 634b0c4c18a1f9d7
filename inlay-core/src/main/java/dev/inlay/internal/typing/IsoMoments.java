package dev.inlay.internal.typing;

import static dev.inlay.internal.typing.Traits.BARE_DATE;
import static dev.inlay.internal.typing.Traits.LOCAL_TIME;
import static dev.inlay.internal.typing.Traits.MOMENT;
import static dev.inlay.internal.typing.Traits.WITH_OFFSET;
import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inlay.internal.bytes.Swar;
import java.time.LocalDate;
import java.time.Year;

/// The quick way for `2024-03-31` and `2024-03-31 13:45:10`, with or without up to six decimals and
/// a `Z`. It gives what [MomentText] would, and leaves every other spelling to it.
final class IsoMoments {
  private static final long MICROS_PER_DAY = 86_400_000_000L;
  private static final long DATE_ZEROS = word("0000-00-");
  private static final long DATE_SEPARATORS = 0xff0000ff00000000L;
  private static final long CLOCK_ZEROS = word("00:00:00");
  private static final long CLOCK_SEPARATORS = 0x0000ff0000ff0000L;

  // Years that a count of nanoseconds reaches, which need no trait of their own.
  private static final int FIRST_YEAR = MomentText.FIRST_NEAR_YEAR;
  private static final int YEARS = MomentText.LAST_NEAR_YEAR - FIRST_YEAR + 1;

  /// The day on which each month of those years starts.
  private static final int[] MONTH_STARTS = new int[12 * YEARS + 1];

  static {
    int[] lengths = {31, 28, 31, 30, 31, 30, 31, 31, 30, 31, 30, 31};
    MONTH_STARTS[0] = (int) LocalDate.of(FIRST_YEAR, 1, 1).toEpochDay();
    for (int month = 0; month < 12 * YEARS; month++) {
      boolean leapDay = month % 12 == 1 && Year.isLeap(FIRST_YEAR + month / 12L);
      MONTH_STARTS[month + 1] = MONTH_STARTS[month] + lengths[month % 12] + (leapDay ? 1 : 0);
    }
  }

  byte kind;
  long value;

  private static long word(String eightCharacters) {
    return Swar.word(eightCharacters.getBytes(ISO_8859_1), 0);
  }

  /// Returns the traits of a spelling of ten bytes or more, or 0 if it has another form.
  long classify(byte[] text, int start, int end) {
    long digits = Swar.word(text, start) ^ DATE_ZEROS;
    long pairs = digits * 10 + (digits >>> 8);
    int year = (int) (100 * (pairs & 0xff) + ((pairs >>> 16) & 0xff)) - FIRST_YEAR;
    int month = (int) ((pairs >>> 40) & 0xff) - 1;
    int tens = text[start + 8] - '0';
    int ones = text[start + 9] - '0';
    if (!areDigits(digits, DATE_SEPARATORS)
        || (year | month | tens | ones | (YEARS - 1 - year) | (11 - month) | (9 - ones)) < 0) {
      return 0;
    }
    int day = 10 * tens + ones;
    value = MONTH_STARTS[12 * year + month] + day - 1L;
    if (day == 0 || value >= MONTH_STARTS[12 * year + month + 1]) {
      return 0;
    }

    if (end - start == 10) {
      kind = Kinds.DAYS;
      return MOMENT | BARE_DATE;
    }
    return end - start >= 19 && (text[start + 10] == ' ' || text[start + 10] == 'T')
        ? addClock(text, start + 11, end)
        : 0;
  }

  private long addClock(byte[] text, int start, int end) {
    long digits = Swar.word(text, start) ^ CLOCK_ZEROS;
    long pairs = digits * 10 + (digits >>> 8);
    long hour = pairs & 0xff;
    long minute = pairs >>> 24 & 0xff;
    long second = pairs >>> 48 & 0xff;
    if (!areDigits(digits, CLOCK_SEPARATORS) || hour > 23 || minute > 59 || second > 59) {
      return 0;
    }
    value = value * MICROS_PER_DAY + (hour * 3600 + minute * 60 + second) * 1_000_000;
    boolean utc = text[end - 1] == 'Z';
    int fractionEnd = utc ? end - 1 : end;
    if (fractionEnd > start + 8 && !addFraction(text, start + 8, fractionEnd)) {
      return 0;
    }
    kind = utc ? Kinds.UTC_MICROS : Kinds.LOCAL_MICROS;
    return MOMENT | (utc ? WITH_OFFSET : LOCAL_TIME);
  }

  private boolean addFraction(byte[] text, int point, int end) {
    if (text[point] != '.' || end - point < 2 || end - point > 7) {
      return false;
    }
    int micros = 0;
    for (int at = point + 1; at < point + 7; at++) {
      int digit = at < end ? text[at] - '0' : 0;
      if (digit < 0 || digit > 9) {
        return false;
      }
      micros = 10 * micros + digit;
    }
    value += micros;
    return true;
  }

  /// Whether every byte is 0 to 9, and those under the mask are 0.
  private static boolean areDigits(long bytes, long zeroMask) {
    return Swar.nonDigits(bytes) == 0 && (bytes & zeroMask) == 0;
  }
}
