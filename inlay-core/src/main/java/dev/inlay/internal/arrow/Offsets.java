package dev.inlay.internal.arrow;

import dev.inlay.internal.bytes.Capacity;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;

/// Where the strings or lists of an array start, counted from the first of them.
final class Offsets {
  private final int width;

  /// The start of each, and the end of the last.
  int[] starts = {0};

  /// Where the first starts in the array's bytes or items.
  long base;

  int total;

  Offsets(int width) {
    this.width = width;
  }

  void load(ArrowData array) {
    int size = array.size();
    starts = starts.length <= size ? new int[Capacity.toHold(size + 1)] : starts;
    base = size == 0 ? 0 : array.integer(0, 0, width);
    if (width == Integer.BYTES && size > 0) {
      MemorySegment.copy(
          array.buffers().getFirst(),
          ValueLayout.JAVA_INT_UNALIGNED,
          Integer.BYTES * array.offset(),
          starts,
          0,
          size + 1);
      rebase(starts, size, (int) base);
    } else {
      for (int i = 1; i <= size; i++) {
        starts[i] = Math.toIntExact(array.integer(0, i, width) - base);
      }
      rebase(starts, size, 0);
    }
    total = starts[size];
  }

  private static void rebase(int[] starts, int size, int base) {
    int steps = base;
    starts[0] = 0;
    for (int i = 1; i <= size; i++) {
      starts[i] -= base;
      steps |= starts[i] | (starts[i] - starts[i - 1]);
    }
    if (steps < 0) {
      throw new IllegalArgumentException("offsets fall");
    }
  }
}
