package dev.inlay.query.internal.duck;

import dev.inlay.internal.arrow.ArrowData;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;

/// An `ArrowArray` struct in native memory, for DuckDB to fill.
public record CArray(long address) {
  static final int STRUCT_BYTES = 80;
  static final int LENGTH = 0;
  static final int NULL_COUNT = 1;
  static final int OFFSET = 2;
  static final int BUFFER_COUNT = 3;
  static final int CHILD_COUNT = 4;
  static final int BUFFERS = 5;
  static final int CHILDREN = 6;
  static final int DICTIONARY = 7;
  static final int RELEASE = 8;

  /// Returns the array that the struct points to, which lasts until it is released.
  ArrowData data() {
    List<MemorySegment> buffers = new ArrayList<>();
    for (int i = 0; i < Memory.word(address, BUFFER_COUNT); i++) {
      buffers.add(Memory.from(Memory.word(Memory.word(address, BUFFERS), i)));
    }
    MemorySegment validity = buffers.isEmpty() ? ArrowData.NO_BYTES : buffers.removeFirst();
    List<ArrowData> children = new ArrayList<>();
    for (int i = 0; i < Memory.word(address, CHILD_COUNT); i++) {
      children.add(new CArray(Memory.word(Memory.word(address, CHILDREN), i)).data());
    }
    long dictionary = Memory.word(address, DICTIONARY);
    return new ArrowData(
        Memory.word(address, LENGTH),
        Memory.word(address, OFFSET),
        Memory.word(address, NULL_COUNT) == 0 ? ArrowData.NO_BYTES : validity,
        buffers,
        children,
        dictionary == 0 ? List.of() : List.of(new CArray(dictionary).data()));
  }

  /// Frees what the struct points to, unless that has been done.
  void release() {
    long release = Memory.word(address, RELEASE);
    if (release != 0) {
      Memory.call(release, address);
    }
  }
}
