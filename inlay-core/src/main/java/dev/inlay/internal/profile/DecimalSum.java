package dev.inlay.internal.profile;

import dev.inlay.ColumnProfile;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.math.RoundingMode;

/// The exact sum of a column of decimals. Any thread may add to it.
final class DecimalSum {
  private BigInteger unscaled = BigInteger.ZERO;

  /// Sums each quarter of the values apart, where a batch cannot overflow it.
  synchronized void add(long[] halves, int[] weights, int size) {
    long[] quarters = new long[4];
    for (int i = 0; i < size; i++) {
      quarters[0] += (halves[2 * i] >> 32) * weights[i];
      quarters[1] += (halves[2 * i] & 0xffffffffL) * weights[i];
      quarters[2] += (halves[2 * i + 1] >>> 32) * weights[i];
      quarters[3] += (halves[2 * i + 1] & 0xffffffffL) * weights[i];
    }
    BigInteger batch = BigInteger.ZERO;
    for (long quarter : quarters) {
      batch = batch.shiftLeft(32).add(BigInteger.valueOf(quarter));
    }
    unscaled = unscaled.add(batch);
  }

  synchronized ColumnProfile.Value mean(long count, int scale) {
    BigDecimal mean =
        new BigDecimal(unscaled, scale)
            .divide(BigDecimal.valueOf(count), scale + 16, RoundingMode.HALF_EVEN);
    BigDecimal kept =
        mean.round(new MathContext(Math.max(17, mean.precision() - 14))).stripTrailingZeros();
    return new ColumnProfile.Value(kept.toPlainString(), kept.doubleValue());
  }
}
