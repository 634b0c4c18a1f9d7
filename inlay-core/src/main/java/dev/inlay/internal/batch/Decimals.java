package dev.inlay.internal.batch;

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
}
