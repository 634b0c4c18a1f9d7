package dev.inlay.internal.batch;

import dev.inlay.DataType;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;

/// Decimals as vectors hold them: the high and the low half of the unscaled value.
public final class Decimals {
  private Decimals() {}

  public static BigDecimal toBigDecimal(long high, long low, int scale) {
    return new BigDecimal(
        new BigInteger(ByteBuffer.allocate(16).putLong(high).putLong(low).array()), scale);
  }

  /// Whether Inlay has such a decimal type.
  public static boolean fit(int precision, int scale) {
    return precision >= 1
        && precision <= DataType.Decimal.MAX_PRECISION
        && scale >= 0
        && scale <= precision;
  }

  /// Spells one that has no type. A damaged scale must not make gigabytes of zeros.
  public static String spell(BigDecimal value) {
    return Math.abs((long) value.scale()) < 1000 ? value.toPlainString() : value.toString();
  }
}
