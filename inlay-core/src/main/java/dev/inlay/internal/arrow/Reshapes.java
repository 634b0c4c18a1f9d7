package dev.inlay.internal.arrow;

import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.BitSet;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Brings Arrow's rarer layouts into the common ones, mostly as indexes into their own values.
final class Reshapes {
  private Reshapes() {}

  /// Returns a coded array with 32-bit indexes, of just the stretch of values that is picked.
  ///
  /// @param valid null where every pick counts
  private static ArrowData picking(ArrowData values, long[] picks, @Nullable BitSet valid) {
    long least = Long.MAX_VALUE;
    long end = 0;
    for (int i = 0; i < picks.length; i++) {
      if (valid == null || valid.get(i)) {
        least = Math.min(least, picks[i]);
        end = Math.max(end, picks[i] + 1);
      }
    }
    int[] indexes = new int[picks.length];
    for (int i = 0; i < picks.length; i++) {
      indexes[i] = (int) (picks[i] - least);
    }
    return new ArrowData(
        picks.length,
        0,
        bitmap(valid, picks.length),
        List.of(MemorySegment.ofArray(indexes)),
        List.of(),
        List.of(values.slice(Math.min(least, end), end)));
  }

  private static MemorySegment bitmap(@Nullable BitSet bits, int length) {
    return bits == null
        ? ArrowData.NO_BYTES
        : MemorySegment.ofArray(Arrays.copyOf(bits.toByteArray(), length / Byte.SIZE + 1));
  }

  static ArrowData allNull(ArrowData array) {
    return new ArrowData(
        array.length(), 0, bitmap(new BitSet(), array.size()), List.of(), List.of(), List.of());
  }

  /// Gives each bool a byte.
  static ArrowData fromBits(ArrowData array) {
    byte[] bytes = new byte[array.size()];
    BitSet set = array.length() == 0 ? new BitSet() : array.bits(array.buffers().getFirst());
    for (int i = set.nextSetBit(0); i >= 0; i = set.nextSetBit(i + 1)) {
      bytes[i] = 1;
    }
    return new ArrowData(
        bytes.length,
        0,
        bitmap(array.validBits(), bytes.length),
        List.of(MemorySegment.ofArray(bytes)),
        List.of(),
        List.of());
  }

  /// @param width the bytes of a run's end
  static ArrowData fromRuns(ArrowData array, int width) {
    ArrowData ends = array.children().getFirst();
    long run = 0;
    for (long high = ends.length(); run < high; ) {
      long middle = (run + high) >>> 1;
      if (ends.integer(0, middle, width) <= array.offset()) {
        run = middle + 1;
      } else {
        high = middle;
      }
    }
    long[] picks = new long[array.size()];
    for (int i = 0; i < picks.length; i++) {
      run += ends.integer(0, run, width) <= array.offset() + i ? 1 : 0;
      picks[i] = run;
    }
    return picking(array.children().getLast(), picks, null);
  }

  /// Returns lists with 32-bit offsets, whose items are coded.
  static ArrowData fromListViews(ArrowData array, int width) {
    BitSet valid = array.validBits();
    int[] offsets = new int[array.size() + 1];
    ArrowData items = array.children().getFirst();
    for (int i = 0; i < array.size(); i++) {
      long size =
          valid == null || valid.get(i)
              ? Objects.checkIndex(array.integer(1, i, width), items.length() + 1)
              : 0;
      offsets[i + 1] = Math.toIntExact(offsets[i] + size);
    }
    long[] picks = new long[offsets[array.size()]];
    for (int i = 0; i < array.size(); i++) {
      for (int item = offsets[i]; item < offsets[i + 1]; item++) {
        picks[item] = array.integer(0, i, width) + item - offsets[i];
      }
    }
    return new ArrowData(
        array.length(),
        0,
        bitmap(valid, array.size()),
        List.of(MemorySegment.ofArray(offsets)),
        List.of(picking(items, picks, null)),
        List.of());
  }

  /// Returns a struct with a coded field for each member, which is null where another is chosen.
  static ArrowData fromUnion(ArrowData array, int[] typeIds, boolean isDense) {
    List<ArrowData> fields = new ArrayList<>();
    int chosen = 0;
    for (int typeId : typeIds) {
      BitSet valid = new BitSet();
      long[] picks = new long[array.size()];
      for (int i = 0; i < picks.length; i++) {
        valid.set(i, array.integer(0, i, 1) == typeId);
        picks[i] = isDense ? array.integer(1, i, Integer.BYTES) : array.offset() + i;
      }
      chosen += valid.cardinality();
      fields.add(picking(array.children().get(fields.size()), picks, valid));
    }
    if (chosen != array.size()) {
      throw new IllegalArgumentException("a union has an unknown member");
    }
    return ArrowData.structOf(array.length(), fields);
  }
}
