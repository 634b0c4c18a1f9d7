package dev.inlay;

import dev.inlay.internal.common.SchemaFile;
import java.util.List;

/// What reading the whole input showed.
///
/// @param columns the columns, in order
/// @param rows the number of rows
/// @param notes what was decided on the way
public record Schema(List<Column> columns, long rows, List<Note> notes) {
  public Schema {
    columns = List.copyOf(columns);
    notes = List.copyOf(notes);
  }

  /// Returns the text of a schema file, which [ReadOptions.Builder#schema(Path)] reads.
  public String toJson() {
    return SchemaFile.format(this);
  }
}
