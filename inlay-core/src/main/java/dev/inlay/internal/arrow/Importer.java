package dev.inlay.internal.arrow;

import dev.inlay.DataType;
import dev.inlay.internal.batch.Presence;
import dev.inlay.internal.batch.Vector;
import java.util.BitSet;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Gathers one column, from any number of Arrow arrays, into a vector. One per thread.
///
/// An array that contradicts itself throws [IndexOutOfBoundsException], [IllegalArgumentException]
/// or [ArithmeticException].
abstract sealed class Importer
    permits NumberImporter, StringImporter, StructImporter, ListImporter, CodedImporter {
  private static final int USUAL_VALUE_BYTES = 32;

  final DataType type;
  final Presence present = new Presence();
  private UnaryOperator<ArrowData> reshape = array -> array;
  private @Nullable BitSet validity;
  private int slots;

  Importer(DataType type) {
    this.type = type;
  }

  /// Has each array brought into the layout that this importer reads.
  final Importer after(UnaryOperator<ArrowData> step) {
    reshape = step;
    return this;
  }

  /// Copies an array's buffers to the heap in bulk, as reading native memory value by value is slow
  /// until it has been compiled.
  final void load(ArrowData given) {
    ArrowData array = reshape.apply(given);
    validity = array.length() == 0 ? new BitSet() : array.validBits();
    if (validity == null || !validity.isEmpty()) {
      loadValues(array);
    }
  }

  /// Adds some elements of the loaded array.
  final void append(int from, int to) {
    BitSet valid = validity;
    int start = valid == null ? from : valid.nextSetBit(from);
    while (start >= 0 && start < to) {
      int end = valid == null ? to : Math.min(to, valid.nextClearBit(start));
      present.addRun(slots + start - from, end - start);
      appendValues(start, end, slots + start - from);
      start = valid == null ? to : valid.nextSetBit(end);
    }
    slots += to - from;
  }

  final boolean isNull(int index) {
    return validity != null && !validity.get(index);
  }

  /// The number of elements added since the last [#clear], nulls included.
  final int slots() {
    return slots;
  }

  void clear() {
    present.clear();
    slots = 0;
  }

  abstract void loadValues(ArrowData array);

  /// Adds a run of elements that are not null.
  abstract void appendValues(int from, int to, int firstSlot);

  abstract Vector vector();

  /// Returns about how much memory the values of one of DuckDB's arrays take.
  long bytesOf(ArrowData array) {
    return USUAL_VALUE_BYTES * array.length();
  }
}
