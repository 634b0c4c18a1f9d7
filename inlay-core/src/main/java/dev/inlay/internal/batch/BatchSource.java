package dev.inlay.internal.batch;

import dev.inlay.Column;
import java.util.List;

/// Gives the rows of a table whose columns are known.
public interface BatchSource {
  /// The columns, with no count of nulls.
  List<Column> columns();

  Reader newReader();

  /// One thread's way to the rows.
  interface Reader extends AutoCloseable {
    /// Takes the next rows for this reader, or returns false at the end. One thread at a time.
    boolean claim();

    /// Decodes the claimed rows, side by side with other threads. They last until the next claim.
    Batch read();

    @Override
    void close();
  }
}
