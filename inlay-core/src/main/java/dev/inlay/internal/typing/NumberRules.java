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

/// Says what a spelling shows as a number, and keeps the extent of the numbers of one column.
final class NumberRules {
  private static final long LAST_EXACT_INTEGER = 1L << 53;

  /// Up to this many digits, a double holds every value, and one division gives it exactly.
  private static final int SAFE_DIGITS = 15;

  private static final double[] POWERS_OF_TEN = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15
  };

  private final NumberText number = new NumberText();
  private NumberExtent extent = new NumberExtent();
  private boolean sawInexact;

  /// What [#value] holds after a spelling was classified.
  byte kind;

  long value;

  void startColumn(NumberExtent columnExtent) {
    extent = columnExtent;
    sawInexact = false;
  }

  /// The quick way for `-12` and `3.25`. Returns what [#classify] would, or 0 to leave it to that.
  long classifyPlain(byte[] text, int start, int end) {
    boolean negative = text[start] == '-';
    int first = negative ? start + 1 : start;
    if (end - first > SAFE_DIGITS) {
      return 0;
    }
    long digits = 0;
    int point = end;
    for (int at = first; at < end; at++) {
      int digit = text[at] - '0';
      if (digit >= 0 && digit <= 9) {
        digits = 10 * digits + digit;
      } else if (text[at] == '.' && point == end) {
        point = at;
      } else {
        return 0;
      }
    }
    int whole = point - first;
    boolean zeroFirst = text[first] == '0';
    if (whole == 0 || (zeroFirst && whole > 1) || (negative && digits == 0)) {
      return 0;
    }
    int integerDigits = zeroFirst ? 0 : whole;
    long signed = negative ? -digits : digits;
    long traits = negative ? NUMBER | NEGATIVE : NUMBER;
    if (point == end) {
      return traits | INTEGER | integer(signed, integerDigits);
    }
    int scale = end - point - 1;
    kind = Kinds.DOUBLE;
    value = Double.doubleToRawLongBits(signed / POWERS_OF_TEN[scale]);
    return traits | fraction(signed, integerDigits, scale);
  }

  private long integer(long signed, int digits) {
    kind = Kinds.INTEGER;
    value = signed;
    extent.addInteger(signed);
    extent.addDigits(digits, 0);
    return signed > LAST_EXACT_INTEGER || signed < -LAST_EXACT_INTEGER ? PAST_DOUBLE : 0;
  }

  /// The traits of a number with a point and neither groups nor exponent.
  private long fraction(long digits, int integerDigits, int scale) {
    extent.addDigits(integerDigits, scale);
    if (scale == 3 && integerDigits >= 1 && integerDigits <= 3) {
      extent.addInteger(digits);
      return POINT_OR_GROUP;
    }
    boolean tens = scale == 2 && digits % 10 == 0 && digits % 100 != 0;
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
    int digits = number.significantDigits;
    boolean many =
        !number.hasExponent && (digits > 17 || (digits >= 16 && number.integerDigits >= 10));
    // NumPy prints every double with an exponent and 19 digits, so those are taken on trust.
    boolean doubtful =
        digits > (number.hasExponent ? 19 : 17)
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
