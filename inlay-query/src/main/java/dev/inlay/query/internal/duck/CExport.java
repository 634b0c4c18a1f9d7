package dev.inlay.query.internal.duck;

import dev.inlay.internal.arrow.ArrowData;
import dev.inlay.internal.arrow.ArrowField;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Describes mapped arrays in the structs of Arrow's C data interface, without copying their
/// buffers.
///
/// @param arena holds the structs
/// @param release the function that a consumer is to call on each, or 0
public record CExport(Arena arena, long release) {
  private static final long NULLABLE = 2;
  private static final long UNKNOWN_NULL_COUNT = -1;

  private long allocate(long bytes) {
    return arena.allocate(Math.max(Long.BYTES, bytes), Long.BYTES).address();
  }

  public long schema(ArrowField field) {
    return schema(field, 0);
  }

  /// @param levelsToKey 2 for the entries of a map and 1 for their key, which cannot be null
  private long schema(ArrowField field, int levelsToKey) {
    long struct = allocate(CSchema.STRUCT_BYTES);
    long children = allocate((long) Long.BYTES * field.children().size());
    for (int i = 0; i < field.children().size(); i++) {
      Memory.setWord(
          children,
          i,
          schema(
              field.children().get(i),
              field.format().equals("+m") ? 2 : i == 0 && levelsToKey == 2 ? 1 : 0));
    }
    Memory.setWord(struct, CSchema.FORMAT, arena.allocateFrom(field.format()).address());
    Memory.setWord(struct, CSchema.NAME, arena.allocateFrom(field.name()).address());
    Memory.setWord(struct, CSchema.FLAGS, levelsToKey == 0 ? NULLABLE : 0);
    Memory.setWord(struct, CSchema.CHILD_COUNT, field.children().size());
    Memory.setWord(struct, CSchema.CHILDREN, children);
    Memory.setWord(struct, CSchema.RELEASE, release);
    return struct;
  }

  /// Returns the address of a new `ArrowArray`.
  ///
  /// @param array null for one of no elements
  public long array(ArrowField field, @Nullable ArrowData array) {
    long struct = allocate(CArray.STRUCT_BYTES);
    long children = allocate((long) Long.BYTES * field.children().size());
    for (int i = 0; i < field.children().size(); i++) {
      Memory.setWord(
          children,
          i,
          array(field.children().get(i), array == null ? null : array.children().get(i)));
    }
    List<MemorySegment> buffers =
        new ArrayList<>(
            array == null ? List.of(ArrowData.NO_BYTES, ArrowData.NO_BYTES) : array.buffers());
    if (field.format().startsWith("v")) {
      buffers.add(
          arena.allocateFrom(
              ValueLayout.JAVA_LONG,
              buffers.stream().skip(1).mapToLong(MemorySegment::byteSize).toArray()));
    }
    long pointers = allocate(Long.BYTES * (buffers.size() + 1L));
    for (int i = 0; i < buffers.size(); i++) {
      // Even an empty array's first offset may be read.
      Memory.setWord(
          pointers,
          i + 1,
          buffers.get(i).byteSize() == 0 ? allocate(Long.BYTES) : buffers.get(i).address());
    }
    if (array != null && array.validity().byteSize() > 0) {
      Memory.setWord(pointers, 0, array.validity().address());
      Memory.setWord(struct, CArray.NULL_COUNT, UNKNOWN_NULL_COUNT);
    }
    Memory.setWord(struct, CArray.LENGTH, array == null ? 0 : array.length());
    Memory.setWord(struct, CArray.BUFFER_COUNT, buffers.size() + 1L);
    Memory.setWord(struct, CArray.BUFFERS, pointers);
    Memory.setWord(struct, CArray.CHILD_COUNT, field.children().size());
    Memory.setWord(struct, CArray.CHILDREN, children);
    Memory.setWord(struct, CArray.RELEASE, release);
    return struct;
  }

  /// Narrows the struct of a batch to some rows.
  static void slice(long batch, long offset, long length) {
    Memory.setWord(batch, CArray.LENGTH, length);
    for (int i = 0; i < Memory.word(batch, CArray.CHILD_COUNT); i++) {
      long column = Memory.word(Memory.word(batch, CArray.CHILDREN), i);
      Memory.setWord(column, CArray.OFFSET, offset);
      Memory.setWord(column, CArray.LENGTH, length);
    }
  }
}
