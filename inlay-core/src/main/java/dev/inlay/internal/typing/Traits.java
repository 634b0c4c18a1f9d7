package dev.inlay.internal.typing;

/// What a spelling can show, as bits. The traits of a column are the union of its values' traits.
final class Traits {
  // Each spelling is in one family. A family's bit number also indexes its count.
  static final long NULL_TOKEN = 1L;
  static final long NULL_WORD = 1L << 1;
  static final long BOOL = 1L << 2;
  static final long NUMBER = 1L << 3;
  static final long MOMENT = 1L << 4;
  static final long TIME = 1L << 5;
  static final long TWO_DIGIT_YEAR = 1L << 6;
  static final long TEXT = 1L << 7;
  static final int FAMILY_COUNT = 8;
  static final long NULLS = NULL_TOKEN | NULL_WORD;
  static final long VALUES = BOOL | NUMBER | MOMENT | TIME | TWO_DIGIT_YEAR | TEXT;

  /// `12` or `-12`.
  static final long INTEGER = 1L << 8;

  static final long PLUS_INTEGER = 1L << 9;
  static final long NEGATIVE = 1L << 10;

  /// `1.5`: a point that can only be a decimal mark.
  static final long POINT_FRACTION = 1L << 11;

  /// `1,5`: a comma that can only be a decimal mark.
  static final long COMMA_FRACTION = 1L << 12;

  /// `1.234`: a fraction, or a thousand with decimal commas.
  static final long POINT_OR_GROUP = 1L << 13;

  /// `1,234`: a thousand, or a fraction with decimal commas.
  static final long COMMA_OR_GROUP = 1L << 14;

  /// `1,234,567` or `1,234.5`.
  static final long COMMA_GROUPS = 1L << 15;

  /// Fewer than three digits before the first grouping comma, unlike the list `101,102`.
  static final long SHORT_FIRST_GROUP = 1L << 16;

  /// `1.234.567` or `1 234`.
  static final long OTHER_GROUPS = 1L << 17;

  /// Such groups that cannot be an IP address.
  static final long NOT_ADDRESS = 1L << 18;

  /// `1.5e3` or `1e+05`.
  static final long EXPONENT = 1L << 19;

  /// `12E3`, which is as likely a label.
  static final long CODE_EXPONENT = 1L << 20;

  static final long NON_FINITE = 1L << 21;
  static final long PAST_INT64 = 1L << 22;

  /// An integer past 2^53, where doubles start to skip integers.
  static final long PAST_DOUBLE = 1L << 23;

  /// Enough digits to be stored as a decimal where that is possible.
  static final long MANY_DIGITS = 1L << 24;

  /// Digits that the nearest double does not have.
  static final long INEXACT = 1L << 25;

  /// `3.9`, and `3.10`: together they suggest versions.
  static final long ONE_DECIMAL = 1L << 26;

  static final long TENS_DECIMAL = 1L << 27;

  static final long BARE_DATE = 1L << 28;
  static final long LOCAL_TIME = 1L << 29;
  static final long WITH_OFFSET = 1L << 30;
  static final long DAY_FIRST = 1L << 31;
  static final long MONTH_FIRST = 1L << 32;
  static final long EITHER_ORDER = 1L << 33;
  static final long NANOSECONDS = 1L << 34;

  /// A year that a count of nanoseconds cannot reach.
  static final long FAR_YEAR = 1L << 35;

  /// A value that does not match the `--date-format` pattern.
  static final long OFF_PATTERN = 1L << 36;

  static final long PATTERN_NANOSECONDS = 1L << 37;
  static final long PATTERN_FAR_YEAR = 1L << 38;
  static final int COUNT = 39;

  private Traits() {}

  /// Returns the number of the lowest bit; for a spelling's traits, that of its family.
  static int index(long traits) {
    return Long.numberOfTrailingZeros(traits);
  }
}
