package dev.inlay.internal.arrow;

import dev.inlay.internal.bytes.Capacity;
import dev.inlay.internal.bytes.Swar;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// An Arrow array, or a slice of one. Reading past the end of a buffer throws.
///
/// @param offset the element of its buffers and children at which it starts
/// @param validity empty where nothing is null
/// @param buffers those after the validity
/// @param dictionary the values of a coded array, in the pieces that they came in
public record ArrowData(
    long length,
    long offset,
    MemorySegment validity,
    List<MemorySegment> buffers,
    List<ArrowData> children,
    List<ArrowData> dictionary) {
  public static final MemorySegment NO_BYTES = MemorySegment.ofArray(new byte[0]);

  public static ArrowData structOf(long length, List<ArrowData> fields) {
    return new ArrowData(length, 0, NO_BYTES, List.of(), fields, List.of());
  }

  /// The length of a slice that is to be read at once.
  public int size() {
    return Math.toIntExact(length);
  }

  public ArrowData slice(long from, long to) {
    Objects.checkFromToIndex(from, to, length);
    return new ArrowData(to - from, offset + from, validity, buffers, children, dictionary);
  }

  /// Returns the same elements of a struct's field.
  public ArrowData field(int index) {
    return children.get(index).slice(offset, offset + length);
  }

  /// Returns a bit for each element that is not null, or null if none is.
  @Nullable BitSet validBits() {
    return validity.byteSize() == 0 ? null : bits(validity);
  }

  BitSet bits(MemorySegment buffer) {
    int skipped = (int) (offset % Byte.SIZE);
    byte[] bytes =
        buffer
            .asSlice(offset / Byte.SIZE, Math.ceilDiv(skipped + size(), Byte.SIZE))
            .toArray(ValueLayout.JAVA_BYTE);
    return BitSet.valueOf(bytes).get(skipped, skipped + size());
  }

  /// Returns an element of a buffer of signed integers.
  public long integer(int buffer, long index, int width) {
    MemorySegment values = buffers.get(buffer);
    long at = (offset + index) * width;
    return switch (width) {
      case 1 -> values.get(ValueLayout.JAVA_BYTE, at);
      case 2 -> values.get(ValueLayout.JAVA_SHORT_UNALIGNED, at);
      case 4 -> values.get(ValueLayout.JAVA_INT_UNALIGNED, at);
      default -> values.get(ValueLayout.JAVA_LONG_UNALIGNED, at);
    };
  }

  /// Returns an element of a fixed width.
  MemorySegment element(long index, int width) {
    return buffers.getFirst().asSlice((offset + index) * width, width);
  }

  /// Copies a stretch of a buffer into a padded array: the one given, if it is large enough.
  byte[] copy(int buffer, long start, long count, byte[] reused) {
    Objects.checkFromIndexSize(start, count, buffers.get(buffer).byteSize());
    int size = Math.toIntExact(count);
    byte[] into =
        reused.length - Swar.PADDING < size
            ? new byte[Capacity.toHold(size + Swar.PADDING)]
            : reused;
    MemorySegment.copy(buffers.get(buffer), ValueLayout.JAVA_BYTE, start, into, 0, size);
    return into;
  }

  /// Returns about how many bytes an element takes once it is decoded, if this is a whole array.
  public double bytesPerElement() {
    double bytes = 0;
    for (MemorySegment buffer : buffers) {
      bytes += (double) buffer.byteSize() / Math.max(1, length);
    }
    for (ArrowData child : children) {
      bytes += child.bytesPerElement() * child.length / Math.max(1, length);
    }
    return Math.max(Long.BYTES, bytes)
        + (dictionary.isEmpty() ? 0 : dictionary.getFirst().bytesPerElement());
  }
}
