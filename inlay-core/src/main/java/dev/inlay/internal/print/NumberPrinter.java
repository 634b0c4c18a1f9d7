package dev.inlay.internal.print;

import dev.inlay.internal.batch.Decimals;
import dev.inlay.internal.bytes.Swar;
import java.math.BigDecimal;

/// Writes numbers. Methods take a padded array and a position, and return the position after.
final class NumberPrinter {
  /// The most that any method here writes.
  static final int LONGEST = 48;

  private static final long EIGHT_DIGITS = 100_000_000;
  private static final long ZEROS = '0' * Swar.ONES;

  /// Six decimals of anything below this are at most 15 digits, which a double always tells apart.
  private static final double SHORT_LIMIT = 1e9;

  private static final long MILLION = 1_000_000;

  private NumberPrinter() {}

  /// Returns the eight digits of a number below 10^8 as a word's bytes, by splitting it into fours,
  /// then pairs, then single digits.
  private static long digitsOf(long value) {
    long high = value / 10_000;
    long fours = high | (value - high * 10_000) << 32;
    long hundreds = ((fours * 10_486) >>> 20) & 0x0000007f0000007fL;
    long pairs = hundreds | (fours - hundreds * 100) << 16;
    long tens = ((pairs * 103) >>> 10) & 0x000f000f000f000fL;
    return tens | (pairs - tens * 10) << 8;
  }

  static int integer(long value, byte[] out, int at) {
    if (value == Long.MIN_VALUE) {
      return ascii(Long.toString(value), out, at);
    }
    out[at] = '-';
    return whole(Math.abs(value), out, at + (int) (value >>> 63));
  }

  private static int whole(long value, byte[] out, int at) {
    if (value >= EIGHT_DIGITS) {
      return padded(value % EIGHT_DIGITS, 8, out, whole(value / EIGHT_DIGITS, out, at));
    }
    long digits = digitsOf(value);
    int zeros = Swar.firstMarked(digits | 1L << 56);
    Swar.putWord(out, at, (digits | ZEROS) >>> (8 * zeros));
    return at + 8 - zeros;
  }

  /// Writes exactly `count` digits, at most eight.
  static int padded(long value, int count, byte[] out, int at) {
    Swar.putWord(out, at, (digitsOf(value) | ZEROS) >>> (8 * (8 - count)));
    return at + count;
  }

  /// Writes the fewest digits that give the same double back, always with a point.
  static int real(double value, byte[] out, int at) {
    double size = Math.abs(value);
    long millionths = (long) (size * MILLION + 0.5);
    if (!(size < SHORT_LIMIT) || (double) millionths / MILLION != size) {
      return ascii(plain(Double.toString(value), size), out, at);
    }
    out[at] = '-';
    int point =
        whole(millionths / MILLION, out, at + (int) (Double.doubleToRawLongBits(value) >>> 63));
    long fraction = digitsOf(millionths % MILLION) >>> 16;
    out[point] = '.';
    Swar.putWord(out, point + 1, fraction | ZEROS);
    return point + 9 - (Long.numberOfLeadingZeros(fraction | 1) >>> 3);
  }

  static int real(float value, byte[] out, int at) {
    return ascii(plain(Float.toString(value), Math.abs(value)), out, at);
  }

  /// Java turns to exponents at ten million, where people still expect plain digits.
  private static String plain(String spelled, double size) {
    if (!(size >= 1e7 && size < 1e15)) {
      return spelled;
    }
    BigDecimal exact = new BigDecimal(spelled);
    return exact.setScale(Math.max(1, exact.scale())).toPlainString();
  }

  static int decimal(long high, long low, int scale, byte[] out, int at) {
    if (high != low >> 63 || low == Long.MIN_VALUE || scale > 8) {
      return ascii(Decimals.toBigDecimal(high, low, scale).toPlainString(), out, at);
    }
    long unit = Math.powExact(10L, scale);
    out[at] = '-';
    int point = whole(Math.abs(low) / unit, out, at + (int) (low >>> 63));
    out[point] = '.';
    return scale == 0 ? point : padded(Math.abs(low) % unit, scale, out, point + 1);
  }

  static int ascii(String text, byte[] out, int at) {
    for (int i = 0; i < text.length(); i++) {
      out[at + i] = (byte) text.charAt(i);
    }
    return at + text.length();
  }
}
