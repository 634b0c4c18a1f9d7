package dev.inlay.internal.parquet;

import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.Swar;
import java.util.Arrays;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// Bools, 32- and 64-bit integers, and floating-point numbers, which are all held as doubles.
record FixedValues(long[] values, int size, Type type) implements Values {
  private static final long INFINITY_BITS = 0x7ff0000000000000L;

  private int width() {
    return type == Type.BOOLEAN ? 1 : type == Type.INT32 || type == Type.FLOAT ? 4 : 8;
  }

  private boolean isReal() {
    return type == Type.DOUBLE || type == Type.FLOAT;
  }

  private long stored(long value) {
    return type == Type.FLOAT
        ? Float.floatToRawIntBits((float) Double.longBitsToDouble(value))
        : value;
  }

  @Override
  public long plainBytes() {
    return (long) size * width();
  }

  @Override
  public void writePlain(char @Nullable [] ids, int from, int to, ByteBuilder out) {
    if (type == Type.BOOLEAN) {
      writeBits(ids, from, to, out);
      return;
    }
    int width = width();
    byte[] bytes = out.reserve((to - from) * width);
    int position = out.size();
    for (int at = from; at < to; at++, position += width) {
      Swar.putWord(bytes, position, stored(values[Values.entry(ids, at)]));
    }
    out.setSize(position);
  }

  private void writeBits(char @Nullable [] ids, int from, int to, ByteBuilder out) {
    for (int first = from; first < to; first += 8) {
      int bits = 0;
      for (int at = first; at < Math.min(first + 8, to); at++) {
        bits |= (int) values[Values.entry(ids, at)] << (at - first);
      }
      out.write(bits);
    }
  }

  @Override
  public @Nullable Bounds bounds(char @Nullable [] ids, int from, int to) {
    boolean real = isReal();
    long min = Long.MAX_VALUE;
    long max = Long.MIN_VALUE;
    for (int at = from; at < to; at++) {
      long value = values[Values.entry(ids, at)];
      long key = real ? ordered(value) : value;
      min = key < min ? key : min;
      max = key > max ? key : max;
    }
    // DuckDB ignores the count of NaNs, and would skip them in filters by the other values' bounds.

    if (min > max || (real && (isNan(ordered(min)) || isNan(ordered(max))))) {
      return null;
    }
    // Readers do not tell zero's signs apart, so a bound of zero must take in both.
    return real
        ? new Bounds(
            encode(ordered(min == 0 ? -1 : min)), encode(ordered(max == -1 ? 0 : max)), true, true)
        : new Bounds(encode(min), encode(max), true, true);
  }

  /// Maps the bits of doubles to longs in the same order, and back.
  private static long ordered(long bits) {
    return bits ^ (bits >> 63 >>> 1);
  }

  private static boolean isNan(long bits) {
    return (bits & Long.MAX_VALUE) > INFINITY_BITS;
  }

  private byte[] encode(long value) {
    byte[] bytes = new byte[8];
    Swar.putWord(bytes, 0, stored(value));
    return Arrays.copyOf(bytes, width());
  }

  @Override
  public int compare(byte[] left, byte[] right) {
    return Long.compare(key(left), key(right));
  }

  private long key(byte[] bound) {
    long value = Swar.word(Arrays.copyOf(bound, 8), 0);
    long signed = width() == 4 ? (int) value : value;
    return isReal() ? ordered(signed) : signed;
  }

  @Override
  public int countNans(char @Nullable [] ids, int from, int to) {
    if (!isReal()) {
      return -1;
    }
    // A dictionary without NaN spares the look at every value.
    if (ids != null && size < to - from && countNans(null, 0, size) == 0) {
      return 0;
    }
    int nans = 0;
    for (int at = from; at < to; at++) {
      nans += isNan(values[Values.entry(ids, at)]) ? 1 : 0;
    }
    return nans;
  }

  @Override
  public Values without(boolean[] dropped) {
    int kept = 0;
    for (int entry = 0; entry < size; entry++) {
      values[kept] = values[entry];
      kept += dropped[entry] ? 0 : 1;
    }
    return new FixedValues(values, kept, type);
  }
}
