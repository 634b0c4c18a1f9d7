package dev.inlay.internal.arrow;

import java.util.List;
import java.util.function.Supplier;

/// An Arrow file whose buffers can be used where they lie.
public interface MappedTable {
  /// The columns that were asked for, as the fields of a struct.
  ArrowField schema();

  /// Whether no buffer is compressed.
  boolean isInPlace();

  int batchCount();

  long rowsOf(int batch);

  /// Returns a batch as a struct of some fields of [#schema]. For any thread.
  ArrowData batch(int batch, List<Integer> fields);

  /// Lets the pages of a batch go, so that they do not count as the process's memory. They come
  /// back if they are used again.
  void release(int batch);

  /// Takes a step with the file's content, and reports it as damaged if that contradicts itself.
  <T> T checking(Supplier<T> step);
}
