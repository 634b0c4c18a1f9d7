package dev.inlay.internal.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Arrays;

/// A growing list of byte strings in one padded array, with offsets as Arrow lays them out.
public final class ByteStrings {
  private byte[] bytes = new byte[Swar.PADDING];
  private int[] offsets = new int[4];
  private int size;

  /// The most that the list has held since it was cleared.
  private int mostBytes;

  /// Appends a stretch of a padded buffer.
  public void add(byte[] text, int start, int end) {
    int at = offsets[size];
    int length = end - start;
    if (length > bytes.length - Swar.PADDING - at || size + 2 > offsets.length) {
      grow(at + length);
    }
    Swar.copy(text, start, bytes, at, length);
    offsets[++size] = at + length;
  }

  public void add(ByteStrings other, int index) {
    add(other.bytes, other.offsets[index], other.offsets[index + 1]);
  }

  public void add(String text) {
    byte[] encoded = text.getBytes(UTF_8);
    add(Swar.padded(encoded), 0, encoded.length);
  }

  private void grow(int byteCount) {
    if (byteCount + Swar.PADDING > bytes.length) {
      bytes = Arrays.copyOf(bytes, Capacity.toHold(byteCount + Swar.PADDING));
    }
    if (size + 2 > offsets.length) {
      offsets = Arrays.copyOf(offsets, Capacity.toHold(size + 2));
    }
  }

  public int size() {
    return size;
  }

  public int byteCount() {
    return offsets[size];
  }

  public byte[] bytes() {
    return bytes;
  }

  /// String `i` runs from `offsets[i]` to `offsets[i + 1]`.
  public int[] offsets() {
    return offsets;
  }

  public String string(int index) {
    return new String(bytes, offsets[index], offsets[index + 1] - offsets[index], UTF_8);
  }

  /// Empties the list, to be filled much as before.
  public void restart() {
    mostBytes = Math.max(mostBytes, byteCount());
    size = 0;
  }

  /// Empties the list, and keeps its memory unless most of it went unused.
  public void clear() {
    restart();
    if (Capacity.isWasteful(bytes.length, mostBytes)) {
      bytes = new byte[Swar.PADDING];
      offsets = new int[4];
    }
    mostBytes = 0;
  }
}
