package dev.inlay.internal.typing;

/// Turns the digits of a plain decimal into the nearest double.
final class Doubles {
  /// A double holds each of these exactly.
  private static final double[] POWERS_OF_TEN = {
    1e0, 1e1, 1e2, 1e3, 1e4, 1e5, 1e6, 1e7, 1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14, 1e15, 1e16,
    1e17, 1e18, 1e19, 1e20, 1e21, 1e22
  };

  /// Far more than the rounding error of the correction below.
  private static final double MARGIN = 0x1p-40;

  /// A plain division is exact up to 2^53, but full-length values fall on both sides of that, and
  /// the branch would be mispredicted.
  private static final long SHORT_DIGITS = 1L << 44;

  private Doubles() {}

  /// Divides digits below 10^18. Returns NaN where the result lies too near the middle of two
  /// doubles to tell.
  static double divideByPowerOfTen(long digits, int exponent) {
    double power = POWERS_OF_TEN[exponent];
    double rounded = (double) digits;
    double quotient = rounded / power;
    if (digits < SHORT_DIGITS) {
      return quotient;
    }
    // Both the division's remainder and what rounding the digits lost are exact.
    double correction =
        (Math.fma(-quotient, power, rounded) + (double) (digits - (long) rounded)) / power;
    double result = quotient + correction * (1 + MARGIN);
    return result == quotient + correction * (1 - MARGIN) ? result : Double.NaN;
  }
}
