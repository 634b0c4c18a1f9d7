package dev.inlay.internal.stored;

import dev.inlay.DataType;
import dev.inlay.internal.batch.BatchSource;
import dev.inlay.internal.io.ScratchFile;
import java.util.List;
import java.util.Map;

/// The table in a binary file.
public sealed interface StoredTable {
  /// A table with a type for each column.
  non-sealed interface Typed extends StoredTable, AutoCloseable {
    /// The names of all the columns, asked for or not.
    List<String> names();

    Map<String, String> metadata();

    /// Starts to read the columns that were asked for, in the order of the file.
    ///
    /// @param rows the rows of each batch, or 0 to go by `bytes`
    BatchSource batches(int rows, long bytes);

    @Override
    void close();
  }

  /// Cells that may each be of any kind, as CSV for the reader of text. The file is the caller's to
  /// close.
  ///
  /// @param name what messages call the table
  /// @param names empty where the cells may have a title and a header
  /// @param types those that the file settles, by the names of their columns
  record Cells(ScratchFile csv, String name, List<String> names, Map<String, DataType> types)
      implements StoredTable {}
}
