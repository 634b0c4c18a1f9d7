package dev.inlay.internal.arrow;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.common.Notes;
import java.util.List;

/// Gathers the rows of Arrow struct arrays into a batch. One per thread.
public final class BatchBuilder {
  private final StructImporter table;

  /// @param notes takes the columns that get another name or type
  public BatchBuilder(ArrowField schema, boolean isFromDuckDb, Notes notes) {
    table = new Importers(notes, isFromDuckDb).struct(schema.children(), "");
  }

  public List<Column> columns() {
    return ((DataType.Struct) table.type).fields();
  }

  public long bytesOf(ArrowData rows) {
    return table.bytesOf(rows);
  }

  /// Starts a batch, in the memory of the last one.
  public void clear() {
    table.clear();
  }

  public void add(ArrowData rows) {
    table.load(rows);
    table.append(0, rows.size());
  }

  public Batch build() {
    return new Batch(table.slots(), table.vector().fields());
  }
}
