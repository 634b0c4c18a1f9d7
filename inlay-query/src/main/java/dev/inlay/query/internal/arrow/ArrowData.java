package dev.inlay.query.internal.arrow;

import dev.inlay.query.internal.common.Memory;
import java.util.BitSet;
import org.jspecify.annotations.Nullable;

/// An `ArrowArray` struct in native memory, which starts at its buffers' first element.
public record ArrowData(long address) {
  public static final int STRUCT_BYTES = 80;

  private static final int LENGTH = 0;
  private static final int NULL_COUNT = 1;
  private static final int BUFFER_COUNT = 3;
  private static final int BUFFERS = 5;
  private static final int CHILDREN = 6;
  private static final int DICTIONARY = 7;
  private static final int RELEASE = 8;

  public int length() {
    return Math.toIntExact(Memory.word(address, LENGTH));
  }

  /// Returns a bit for each element that is not null, or null if none is.
  @Nullable BitSet validity() {
    if (Memory.word(address, BUFFER_COUNT) == 0) {
      return new BitSet();
    }
    boolean full = Memory.word(address, NULL_COUNT) == 0 || buffer(0) == 0;
    return full
        ? null
        : BitSet.valueOf(Memory.bytes(buffer(0), Math.ceilDiv(length(), 8), new byte[0]));
  }

  long buffer(int index) {
    return Memory.word(Memory.word(address, BUFFERS), index);
  }

  /// Returns the starts of strings or lists, and the end of the last.
  int[] offsets(int[] reused) {
    return length() == 0 ? new int[1] : Memory.ints(buffer(1), length() + 1, reused);
  }

  ArrowData child(int index) {
    return new ArrowData(Memory.word(Memory.word(address, CHILDREN), index));
  }

  ArrowData dictionary() {
    return new ArrowData(Memory.word(address, DICTIONARY));
  }

  /// Frees what the struct points to, unless that has been done.
  public void release() {
    long release = Memory.word(address, RELEASE);
    if (release != 0) {
      Memory.call(release, address);
    }
  }
}
