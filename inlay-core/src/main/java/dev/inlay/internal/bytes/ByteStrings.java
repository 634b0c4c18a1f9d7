package dev.inlay.internal.bytes;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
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
      grow(at + length, 1);
    }
    Swar.copy(text, start, bytes, at, length);
    offsets[++size] = at + length;
  }

  public void add(ByteStrings other, int index) {
    add(other.bytes, other.offsets[index], other.offsets[index + 1]);
  }

  /// Appends the strings from one index up to another, of a buffer with offsets like these.
  public void addAll(byte[] text, int[] starts, int from, int to) {
    int at = offsets[size];
    int length = starts[to] - starts[from];
    grow(Math.addExact(at, length), to - from);
    System.arraycopy(text, starts[from], bytes, at, length);
    for (int i = from + 1; i <= to; i++) {
      offsets[++size] = at + starts[i] - starts[from];
    }
  }

  public void add(MemorySegment content) {
    int at = offsets[size];
    int length = Math.toIntExact(content.byteSize());
    grow(Math.addExact(at, length), 1);
    MemorySegment.copy(content, ValueLayout.JAVA_BYTE, 0, bytes, at, length);
    offsets[++size] = at + length;
  }

  public void add(String text) {
    byte[] encoded = text.getBytes(UTF_8);
    add(Swar.padded(encoded), 0, encoded.length);
  }

  private void grow(int byteCount, int moreStrings) {
    if (byteCount + Swar.PADDING > bytes.length) {
      bytes = Arrays.copyOf(bytes, Capacity.toHold(byteCount + Swar.PADDING));
    }
    if (size + moreStrings >= offsets.length) {
      offsets = Arrays.copyOf(offsets, Capacity.toHold(size + moreStrings + 1));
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
