package dev.inlay.query.internal.edit;

import dev.inlay.Column;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.BatchSource;
import dev.inlay.internal.batch.Entries;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.common.Notes;
import dev.inlay.query.internal.duck.ResultBatches;
import dev.inlay.query.internal.tables.Context;
import dev.inlay.query.internal.tables.Execution;
import dev.inlay.query.internal.tables.Query;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/// Goes through the rows of a query one by one.
final class RowStream implements AutoCloseable {
  private final Execution execution;
  private final BatchSource.Reader reader;
  final List<Column> columns;

  /// Of the current batch.
  List<Values> values = List.of();

  int slot = -1;
  private Batch batch = new Batch(0, List.of());

  RowStream(Context context, Query query, Notes notes) {
    this.execution = new Execution(context, query, notes);
    try {
      execution.prepare(null);
      ResultBatches batches = execution.batches(Execution.Purpose.ROWS);
      this.columns = batches.columns();
      this.reader = batches.newReader();
    } catch (RuntimeException | Error e) {
      execution.close();
      throw e;
    }
  }

  /// Moves to the next row, which starts a batch where its slot is 0. Returns false at the end.
  boolean next() {
    if (++slot < batch.rows()) {
      return true;
    }
    if (!execution.explaining(reader::claim)) {
      return false;
    }
    batch = execution.explaining(reader::read);
    values =
        IntStream.range(0, columns.size())
            .mapToObj(i -> new Values(columns.get(i), batch.columns().get(i), batch.rows()))
            .toList();
    slot = 0;
    return true;
  }

  /// Returns the current row's value of a column of integers without nulls.
  long number(int column) {
    return ((Entries.Numbers) ((Vector.Leaf) batch.columns().get(column)).entries()).values()[slot];
  }

  Map<String, String> metadata() {
    return execution.metadata();
  }

  @Override
  public void close() {
    reader.close();
    execution.close();
  }
}
