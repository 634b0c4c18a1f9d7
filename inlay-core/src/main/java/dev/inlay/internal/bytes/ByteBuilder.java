package dev.inlay.internal.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.OutputStream;
import java.util.Arrays;

/// A reusable, padded output buffer that kernels write to directly.
public final class ByteBuilder extends OutputStream {
  private byte[] bytes = new byte[256];
  private int size;

  /// Makes room for `count` more bytes and returns the array to write them to, at [#size].
  public byte[] reserve(int count) {
    int needed = Math.addExact(size + Swar.PADDING, count);
    if (needed > bytes.length) {
      bytes = Arrays.copyOf(bytes, Capacity.toHold(needed));
    }
    return bytes;
  }

  public void setSize(int size) {
    this.size = size;
  }

  public int size() {
    return size;
  }

  public byte[] bytes() {
    return bytes;
  }

  @Override
  public void write(int value) {
    reserve(1)[size++] = (byte) value;
  }

  @Override
  public void write(byte[] from, int start, int length) {
    System.arraycopy(from, start, reserve(length), size, length);
    size += length;
  }

  /// Appends a stretch of a padded buffer, which is quicker where it is short.
  public void writePadded(byte[] from, int start, int end) {
    Swar.copy(from, start, reserve(end - start), size, end - start);
    size += end - start;
  }

  public void write(String text) {
    byte[] encoded = text.getBytes(UTF_8);
    write(encoded, 0, encoded.length);
  }

  public byte[] toByteArray() {
    return Arrays.copyOf(bytes, size);
  }

  @Override
  public String toString() {
    return new String(bytes, 0, size, UTF_8);
  }

  /// Appends four bytes, the lowest first.
  public void writeInt(int value) {
    Swar.putInt(reserve(Integer.BYTES), size, value);
    size += Integer.BYTES;
  }
}
