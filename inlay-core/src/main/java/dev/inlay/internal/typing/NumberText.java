package dev.inlay.internal.typing;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import ch.randelshofer.fastdoubleparser.JavaDoubleParser;
import ch.randelshofer.fastdoubleparser.JavaFloatParser;
import dev.inlay.DataType;
import dev.inlay.internal.bytes.Swar;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

/// One spelling taken apart as a number, under a given decimal mark. Reused from value to value.
final class NumberText {
  /// The exact expansion of the smallest double has 1,074 decimals; anything longer is text.
  private static final int LONGEST = 1_200;

  private static final BigInteger[] POWERS_OF_TEN =
      new BigInteger[DataType.Decimal.MAX_PRECISION + 1];

  static {
    POWERS_OF_TEN[0] = BigInteger.ONE;
    for (int i = 1; i < POWERS_OF_TEN.length; i++) {
      POWERS_OF_TEN[i] = POWERS_OF_TEN[i - 1].multiply(BigInteger.TEN);
    }
  }

  /// The number without groups and with a point, as Java spells it.
  private final byte[] plain = new byte[LONGEST + 1];

  private int length;
  private int at;

  boolean negative;
  boolean plus;
  boolean leadingZero;

  /// Digits before the mark; none are counted for `0.5`.
  int integerDigits;

  /// Digits after the mark, as written.
  int scale;

  /// Digits from the first that is not zero, less zeros at the end of the fraction.
  int significantDigits;

  int groups;
  int firstGroupDigits;
  boolean hasMark;
  boolean hasExponent;
  boolean exponentSigned;

  /// Returns whether the text is a number with this decimal mark. Groups are commas beside a point,
  /// and points or spaces beside a comma.
  boolean parse(byte[] text, int start, int end, char mark) {
    if (end - start > LONGEST || start == end) {
      return false;
    }
    negative = text[start] == '-';
    plus = text[start] == '+';
    at = negative || plus ? start + 1 : start;
    plain[0] = (byte) (negative ? '-' : '+');
    length = 1;
    if (!readInteger(text, end, mark)) {
      return false;
    }
    int wholeDigits = length - 1;
    leadingZero = wholeDigits > 1 && plain[1] == '0';
    hasMark = at < end && text[at] == mark;
    scale = 0;
    if (hasMark) {
      plain[length++] = '.';
      at++;
      scale = copyDigits(text, end);
    }
    if (wholeDigits + scale == 0 || (hasMark && mark == ',' && scale == 0)) {
      return false;
    }
    countDigits(wholeDigits);
    return readExponent(text, end) && at == end;
  }

  private boolean readInteger(byte[] text, int end, char mark) {
    firstGroupDigits = copyDigits(text, end);
    groups = 0;
    int firstSeparator = at;
    int width = at < end ? separatorWidth(text, mark) : 0;
    while (width > 0 && at + width < end && Swar.equal(text, firstSeparator, text, at, width)) {
      at += width;
      groups++;
      if (copyDigits(text, end) != 3) {
        return false;
      }
    }
    return groups == 0 || (firstGroupDigits >= 1 && firstGroupDigits <= 3 && plain[1] != '0');
  }

  /// French spreadsheets group with U+00A0 or U+202F rather than a plain space.
  private int separatorWidth(byte[] text, char mark) {
    if (mark == '.') {
      return text[at] == ',' ? 1 : 0;
    }
    int bytes = (int) Swar.word(text, at);
    if (text[at] == '.' || text[at] == ' ') {
      return 1;
    }
    return (bytes & 0xffff) == 0xa0c2 ? 2 : (bytes & 0xffffff) == 0xaf80e2 ? 3 : 0;
  }

  private int copyDigits(byte[] text, int end) {
    int from = at;
    int to = from;
    while (to < end && Ascii.isDigit(text[to])) {
      to++;
    }
    System.arraycopy(text, from, plain, length, to - from);
    length += to - from;
    at = to;
    return to - from;
  }

  private void countDigits(int wholeDigits) {
    int first = 1;
    while (first < length && (plain[first] == '0' || plain[first] == '.')) {
      first++;
    }
    int point = 1 + wholeDigits;
    int last = length;
    while (last > point + 1 && plain[last - 1] == '0') {
      last--;
    }
    integerDigits = Math.max(0, point - first);
    significantDigits = Math.max(0, last - first - (hasMark && first < point ? 1 : 0));
  }

  private boolean readExponent(byte[] text, int end) {
    hasExponent = at < end && (text[at] | 0x20) == 'e';
    exponentSigned = hasExponent && at + 1 < end && (text[at + 1] == '-' || text[at + 1] == '+');
    if (!hasExponent) {
      return true;
    }
    plain[length++] = text[at++];
    if (exponentSigned) {
      plain[length++] = text[at++];
    }
    return copyDigits(text, end) > 0;
  }

  boolean isInteger() {
    return !hasMark && !hasExponent;
  }

  /// Whether a grouped number reads like `192.168.100.200`.
  boolean couldBeAddress() {
    if (groups != 3 || hasMark || negative) {
      return false;
    }
    for (long rest = digitsAsLong(); rest > 0; rest /= 1000) {
      if (rest % 1000 > 255) {
        return false;
      }
    }
    return true;
  }

  /// Returns the digits as one integer, ignoring the mark. Wraps past int64.
  long digitsAsLong() {
    long value = 0;
    for (int i = 1; i < length; i++) {
      if (plain[i] != '.') {
        value = 10 * value + plain[i] - '0';
      }
    }
    return negative ? -value : value;
  }

  /// For an integer: nineteen digits fit if their sum has not wrapped to the other sign.
  boolean fitsLong() {
    return integerDigits < 19 || (integerDigits == 19 && (digitsAsLong() < 0) == negative);
  }

  double toDouble() {
    return JavaDoubleParser.parseDouble(plain, 0, length);
  }

  float toFloat() {
    return JavaFloatParser.parseFloat(plain, 0, length);
  }

  /// Whether the double neither overflowed nor vanished.
  boolean isInRangeAs(double value) {
    return Double.isFinite(value) && (value != 0 || significantDigits == 0);
  }

  /// Whether these are the digits of a double in range, rounded to their own length.
  boolean isSpellingOf(double value) {
    MathContext digits = new MathContext(significantDigits, RoundingMode.HALF_EVEN);
    return new BigDecimal(value).round(digits).compareTo(toBigDecimal()) == 0;
  }

  /// Writes the high and low half of the value times 10^scale. Returns false if the type cannot
  /// hold every digit.
  boolean toDecimal(DataType.Decimal type, long[] out, int index) {
    int zeros = type.scale() - scale;
    if (!hasExponent && zeros >= 0 && zeros <= 18 && integerDigits + scale <= 18) {
      long digits = digitsAsLong();
      long factor = POWERS_OF_TEN[zeros].longValue();
      out[index] = Math.multiplyHigh(digits, factor);
      out[index + 1] = digits * factor;
      return integerDigits + type.scale() <= type.precision();
    }
    // An exponent like 1e999999999 would take minutes to write out in full.
    if (hasExponent && !isInRangeAs(toDouble())) {
      return false;
    }
    BigDecimal value = significantDigits == 0 ? BigDecimal.ZERO : toBigDecimal();
    BigDecimal scaled = value.setScale(type.scale(), RoundingMode.DOWN);
    BigInteger unscaled = scaled.unscaledValue();
    out[index] = unscaled.shiftRight(64).longValue();
    out[index + 1] = unscaled.longValue();
    return scaled.compareTo(value) == 0
        && unscaled.abs().compareTo(POWERS_OF_TEN[type.precision()]) < 0;
  }

  private BigDecimal toBigDecimal() {
    return new BigDecimal(new String(plain, 0, length, ISO_8859_1));
  }

  /// Returns NaN or an infinity for their names, and zero for any other text.
  static double nonFinite(byte[] text, int start, int end) {
    int word = text[start] == '-' || text[start] == '+' ? start + 1 : start;
    if (Ascii.isWord(text, word, end, "nan")) {
      return Double.NaN;
    }
    if (Ascii.isWord(text, word, end, "inf") || Ascii.isWord(text, word, end, "infinity")) {
      return text[start] == '-' ? Double.NEGATIVE_INFINITY : Double.POSITIVE_INFINITY;
    }
    return 0;
  }
}
