package dev.inlay.query;

import dev.inlay.Column;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.BatchSource;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.print.ValuePrinter;
import dev.inlay.query.internal.duck.ResultBatches;
import dev.inlay.query.internal.tables.Execution;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.NoSuchElementException;
import org.jspecify.annotations.Nullable;

/// The rows of a running query, which can be gone through once.
public final class Rows implements Iterable<Row>, AutoCloseable {
  private final Execution execution;
  private final ResultBatches batches;
  private final BatchSource.Reader reader;
  private final Map<String, Integer> positions = new HashMap<>();
  private final List<JavaValues> values = new ArrayList<>();
  private Batch batch = new Batch(0, List.of());
  private int next;

  Rows(Execution execution, Execution.Purpose purpose) {
    this.execution = execution;
    this.batches = execution.batches(purpose);
    this.reader = batches.newReader();
    for (Column column : batches.columns()) {
      positions.put(ColumnNames.fold(column.name()), positions.size());
    }
  }

  /// Returns the names and types of the columns, with no count of their nulls.
  public List<Column> columns() {
    return batches.columns();
  }

  /// Goes on from the last row that was given.
  @Override
  public Iterator<Row> iterator() {
    return new Iterator<>() {
      @Override
      public boolean hasNext() {
        return hasRow();
      }

      @Override
      public Row next() {
        if (!hasRow()) {
          throw new NoSuchElementException();
        }
        List<@Nullable Object> cells = new ArrayList<>(values.size());
        for (JavaValues column : values) {
          cells.add(column.get(next));
        }
        next++;
        return new Row(columns(), positions, cells);
      }
    };
  }

  private boolean hasRow() {
    if (next == batch.rows() && execution.explaining(reader::claim)) {
      batch = execution.explaining(reader::read);
      next = 0;
      values.clear();
      for (Column column : columns()) {
        values.add(new JavaValues(column.type(), batch.columns().get(values.size())));
      }
    }
    return next < batch.rows();
  }

  Preview preview(int mostRows) {
    List<List<@Nullable String>> rows = new ArrayList<>();
    ByteBuilder text = new ByteBuilder();
    while (rows.size() < mostRows && hasRow()) {
      List<ValuePrinter> printers = new ArrayList<>();
      for (Column column : columns()) {
        printers.add(ValuePrinter.plain(column.type(), batch.columns().get(printers.size())));
      }
      for (; rows.size() < mostRows && next < batch.rows(); next++) {
        List<@Nullable String> cells = new ArrayList<>();
        for (ValuePrinter printer : printers) {
          text.setSize(0);
          cells.add(printer.print(next, text) ? text.toString() : null);
        }
        rows.add(cells);
      }
    }
    long rest = batch.rows() - next + execution.explaining(batches::skipRest);
    return new Preview(columns(), rows, rows.size() + rest);
  }

  /// Stops the query, if it is still running.
  @Override
  public void close() {
    reader.close();
    execution.close();
  }
}
