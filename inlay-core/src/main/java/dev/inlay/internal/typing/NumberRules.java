package dev.inlay.internal.typing;

import static dev.inlay.internal.typing.Traits.CODE_EXPONENT;
import static dev.inlay.internal.typing.Traits.COMMA_FRACTION;
import static dev.inlay.internal.typing.Traits.COMMA_GROUPS;
import static dev.inlay.internal.typing.Traits.COMMA_OR_GROUP;
import static dev.inlay.internal.typing.Traits.EXPONENT;
import static dev.inlay.internal.typing.Traits.INEXACT;
import static dev.inlay.internal.typing.Traits.INTEGER;
import static dev.inlay.internal.typing.Traits.MANY_DIGITS;
import static dev.inlay.internal.typing.Traits.NEGATIVE;
import static dev.inlay.internal.typing.Traits.NON_FINITE;
import static dev.inlay.internal.typing.Traits.NOT_ADDRESS;
import static dev.inlay.internal.typing.Traits.NUMBER;
import static dev.inlay.internal.typing.Traits.ONE_DECIMAL;
import static dev.inlay.internal.typing.Traits.OTHER_GROUPS;
import static dev.inlay.internal.typing.Traits.PAST_DOUBLE;
import static dev.inlay.internal.typing.Traits.PAST_INT64;
import static dev.inlay.internal.typing.Traits.PLUS_INTEGER;
import static dev.inlay.internal.typing.Traits.POINT_FRACTION;
import static dev.inlay.internal.typing.Traits.POINT_OR_GROUP;
import static dev.inlay.internal.typing.Traits.SHORT_FIRST_GROUP;
import static dev.inlay.internal.typing.Traits.TENS_DECIMAL;
import static dev.inlay.internal.typing.Traits.TEXT;

import dev.inlay.internal.bytes.Swar;

/// Says what a spelling shows as a number, and keeps the extent of the numbers of one column.
final class NumberRules {
  private static final long LAST_EXACT_INTEGER = 1L << 53;

  /// A long holds any number of this many digits.
  private static final int MOST_DIGITS = 18;

  private static final int MOST_SCALE = 22;
  private static final long FIFTEEN_DIGITS = 1_000_000_000_000_000L;
  private static final long SEVENTEEN_DIGITS = 100 * FIFTEEN_DIGITS;
  private static final long ZEROS = '0' * Swar.ONES;
  private static final long[] POWERS_OF_TEN = {
    1, 10, 100, 1_000, 10_000, 100_000, 1_000_000, 10_000_000, 100_000_000
  };

  private final NumberText number = new NumberText();
  private NumberExtent extent = new NumberExtent();
  private boolean sawInexact;
  private long digits;

  /// What [#value] holds after a spelling was classified.
  byte kind;

  long value;

  void startColumn(NumberExtent columnExtent) {
    extent = columnExtent;
    sawInexact = false;
  }

  /// The quick way for `-12` and `3.25`. Returns what [#classify] would, or 0 to leave it to that.
  long classifyPlain(byte[] text, int start, int end) {
    int minus = oneIfIs(text[start], '-');
    int first = start + minus;
    digits = 0;
    int point = addDigits(text, first, end);
    int whole = point - first;
    int zeroFirst = oneIfIs(text[first], '0');
    if (whole == 0 || whole > MOST_DIGITS + 1 || zeroFirst * whole > 1) {
      return 0;
    }
    int integerDigits = whole - zeroFirst;
    long traits = NUMBER | (minus * NEGATIVE);
    if (point == end) {
      return digits < minus
          ? 0
          : traits | INTEGER | integer((digits ^ -minus) + minus, integerDigits);
    }
    int scale = end - point - 1;
    // Zeros after `0.` take no room, so small fractions may be longer.
    int zeros = Swar.firstMarked(Swar.word(text, point + 1) ^ ZEROS) & -zeroFirst;
    int counted = integerDigits + scale - zeros;

    if (text[point] != '.'
        || scale > MOST_SCALE
        || counted > MOST_DIGITS
        || addDigits(text, point + 1, end) != end) {
      return 0;
    }
    double size = Doubles.divideByPowerOfTen(digits, scale);
    if (Double.isNaN(size) || digits >= (integerDigits < 10 ? SEVENTEEN_DIGITS : FIFTEEN_DIGITS)) {
      return 0;
    }
    kind = Kinds.DOUBLE;
    value = Double.doubleToRawLongBits(size) | ((long) minus << 63);
    return traits | fraction((digits ^ -minus) + minus, integerDigits, scale);
  }

  /// Takes no branch, since signs and first digits come in any order.
  private static int oneIfIs(byte found, char wanted) {
    return (((found & 0xff) ^ wanted) - 1) >>> 31;
  }

  /// Appends a run of up to 24 digits to [#digits], and returns its end. Long numbers vary in
  /// length from row to row, so their second and third word are both taken, without a branch.
  private int addDigits(byte[] text, int from, int end) {
    int first = addWordOfDigits(text, from, end - from);
    if (first < 8) {
      return from + first;
    }
    int second = addWordOfDigits(text, from + 8, end - from - 8);
    return from
        + 8
        + second
        + addWordOfDigits(text, from + 16, (end - from - 16) & -(second >>> 3));
  }

  private int addWordOfDigits(byte[] text, int at, int most) {
    long word = Swar.word(text, at) ^ ZEROS;
    int count = Math.min(Swar.firstMarked(Swar.nonDigits(word)), most);
    // Two shifts, as one of 64 would be taken for none.
    int shift = 32 - 4 * count;
    digits = digits * POWERS_OF_TEN[count] + Swar.eightDigits(word << shift << shift);
    return count;
  }

  private long integer(long signed, int length) {
    kind = Kinds.INTEGER;
    value = signed;
    extent.addInteger(signed);
    extent.addDigits(length, 0);
    return signed > LAST_EXACT_INTEGER || signed < -LAST_EXACT_INTEGER ? PAST_DOUBLE : 0;
  }

  /// The traits of a number with a point and neither groups nor exponent.
  private long fraction(long unscaled, int integerDigits, int scale) {
    extent.addDigits(integerDigits, scale);
    if (scale == 3 && integerDigits >= 1 && integerDigits <= 3) {
      extent.addInteger(unscaled);
      return POINT_OR_GROUP;
    }
    boolean tens = scale == 2 && unscaled % 10 == 0 && unscaled % 100 != 0;
    return POINT_FRACTION | (scale == 1 ? ONE_DECIMAL : 0) | (tens ? TENS_DECIMAL : 0);
  }

  /// Returns the traits of a trimmed spelling, or 0 if it is no number.
  long classify(byte[] text, int start, int end) {
    double nonFinite = NumberText.nonFinite(text, start, end);
    if (nonFinite != 0) {
      kind = Kinds.DOUBLE;
      value = Double.doubleToLongBits(nonFinite);
      return NUMBER | NON_FINITE;
    }
    boolean withPoint = number.parse(text, start, end, '.');
    if ((!withPoint && !number.parse(text, start, end, ',')) || number.leadingZero) {
      return 0;
    }
    kind = Kinds.UNREAD;
    long size = number.isInteger() ? integerSize() : realSize();
    if (size == TEXT) {
      return 0;
    }
    if (!withPoint || number.groups > 0) {
      kind = Kinds.UNREAD;
    }
    return NUMBER
        | size
        | (number.negative ? NEGATIVE : 0)
        | (withPoint ? pointForm() : commaForm());
  }

  private long integerSize() {
    long sign = number.plus ? PLUS_INTEGER : INTEGER;
    if (!number.fitsLong()) {
      extent.addDigits(number.integerDigits, 0);
      return sign | PAST_INT64 | PAST_DOUBLE;
    }
    long size = integer(number.digitsAsLong(), number.integerDigits);
    // -0 is 0 as an integer, but keeps its sign as a double.
    if (number.negative && value == 0) {
      kind = Kinds.UNREAD;
    }
    return sign | size;
  }

  private long realSize() {
    double real = number.toDouble();
    if (!number.isInRangeAs(real)) {
      return TEXT;
    }
    kind = Kinds.DOUBLE;
    value = Double.doubleToRawLongBits(real);
    extent.addDigits(number.integerDigits, number.scale);
    int significant = number.significantDigits;
    boolean many =
        !number.hasExponent
            && (significant > 17 || (significant >= 16 && number.integerDigits >= 10));
    // NumPy prints every double with an exponent and 19 digits, so those are taken on trust.
    boolean doubtful =
        significant > (number.hasExponent ? 19 : 17)
            || (many && number.integerDigits >= 16)
            || (real != 0 && Math.abs(real) < Double.MIN_NORMAL);
    boolean firstInexact = doubtful && !sawInexact && !number.isSpellingOf(real);
    sawInexact |= firstInexact;
    return (many ? MANY_DIGITS : 0) | (firstInexact ? INEXACT : 0) | exponentForm();
  }

  private long exponentForm() {
    if (!number.hasExponent) {
      return 0;
    }
    return number.hasMark || number.exponentSigned ? EXPONENT : CODE_EXPONENT;
  }

  private long pointForm() {
    if (number.groups > 0) {
      long form = number.groups == 1 && number.isInteger() ? COMMA_OR_GROUP : COMMA_GROUPS;
      return form
          | (number.hasMark ? POINT_FRACTION : 0)
          | (number.firstGroupDigits < 3 ? SHORT_FIRST_GROUP : 0);
    }
    if (!number.hasMark) {
      return 0;
    }
    return number.hasExponent || number.scale > 3
        ? POINT_FRACTION
        : fraction(number.digitsAsLong(), number.integerDigits, number.scale);
  }

  private long commaForm() {
    long groups = number.couldBeAddress() ? OTHER_GROUPS : OTHER_GROUPS | NOT_ADDRESS;
    return (number.hasMark ? COMMA_FRACTION : 0) | (number.groups > 0 ? groups : 0);
  }
}
