package dev.inlay.internal.parquet;

import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.Swar;
import java.math.BigInteger;
import org.jspecify.annotations.Nullable;

/// Decimals as sixteen bytes of big-endian two's complement.
///
/// @param halves each entry's high and low half
record DecimalValues(long[] halves, int size) implements Values {
  static final int WIDTH = 16;

  @Override
  public long plainBytes() {
    return (long) size * WIDTH;
  }

  @Override
  public void writePlain(char @Nullable [] ids, int from, int to, ByteBuilder out) {
    byte[] bytes = out.reserve((to - from) * WIDTH);
    for (int at = from; at < to; at++) {
      put(Values.entry(ids, at), bytes, out.size() + (at - from) * WIDTH);
    }
    out.setSize(out.size() + (to - from) * WIDTH);
  }

  private byte[] put(int entry, byte[] bytes, int position) {
    Swar.putWord(bytes, position, Long.reverseBytes(halves[2 * entry]));
    Swar.putWord(bytes, position + 8, Long.reverseBytes(halves[2 * entry + 1]));
    return bytes;
  }

  @Override
  public @Nullable Bounds bounds(char @Nullable [] ids, int from, int to) {
    if (from == to) {
      return null;
    }
    int min = Values.entry(ids, from);
    int max = min;
    for (int at = from + 1; at < to; at++) {
      int entry = Values.entry(ids, at);
      min = isLess(entry, min) ? entry : min;
      max = isLess(max, entry) ? entry : max;
    }
    return new Bounds(put(min, new byte[WIDTH], 0), put(max, new byte[WIDTH], 0), true, true);
  }

  private boolean isLess(int left, int right) {
    return halves[2 * left] != halves[2 * right]
        ? halves[2 * left] < halves[2 * right]
        : Long.compareUnsigned(halves[2 * left + 1], halves[2 * right + 1]) < 0;
  }

  @Override
  public int compare(byte[] left, byte[] right) {
    return new BigInteger(left).compareTo(new BigInteger(right));
  }

  @Override
  public Values without(boolean[] dropped) {
    int kept = 0;
    for (int entry = 0; entry < size; entry++) {
      System.arraycopy(halves, 2 * entry, halves, 2 * kept, 2);
      kept += dropped[entry] ? 0 : 1;
    }
    return new DecimalValues(halves, kept);
  }
}
