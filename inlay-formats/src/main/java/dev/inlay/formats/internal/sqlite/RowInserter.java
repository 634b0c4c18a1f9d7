package dev.inlay.formats.internal.sqlite;

import dev.inlay.Column;
import dev.inlay.DataType.Scalar;
import dev.inlay.InlayException;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.Entries;
import dev.inlay.internal.batch.Seeker;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.batch.SlotIndex;
import dev.inlay.internal.batch.Types;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.print.ValuePrinter;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Inserts batches, many rows to a statement. The driver takes an object for each value, so those
/// are made side by side, and only binding them is done in turn.
final class RowInserter implements Sink.Encoder {
  private static final int VALUES_PER_STATEMENT = 1000;

  private final Database database;
  private final String table;
  private final List<Column> columns;
  private final Function<SQLException, InlayException> failure;
  private final SlotIndex index = new SlotIndex();
  private final ByteBuilder text = new ByteBuilder();
  private @Nullable Object[] values = {};
  private int rows;

  RowInserter(
      Database database,
      String table,
      List<Column> columns,
      Function<SQLException, InlayException> failure) {
    this.database = database;
    this.table = table;
    this.columns = columns;
    this.failure = failure;
  }

  @Override
  public void encode(Batch batch, boolean isFirst) {
    rows = batch.rows();
    values = new Object[Math.multiplyExact(rows, columns.size())];
    for (int column = 0; column < columns.size(); column++) {
      Vector vector = batch.columns().get(column);
      ValuePrinter printer = ValuePrinter.plain(columns.get(column).type(), vector);
      int[] found = index.of(vector, rows);
      @Nullable Object[] ofEntry =
          new Object
              [vector instanceof Vector.Leaf leaf
                  ? leaf.entries().size()
                  : vector.present().size()];
      for (int row = 0; row < rows; row++) {
        int entry = found[row];
        if (entry != Seeker.NULL) {
          ofEntry[entry] =
              ofEntry[entry] != null ? ofEntry[entry] : valueOf(vector, entry, printer, row);
          values[row * columns.size() + column] = ofEntry[entry];
        }
      }
    }
  }

  private Object valueOf(Vector vector, int entry, ValuePrinter printer, int row) {
    if (vector instanceof Vector.Leaf leaf && leaf.id().type() instanceof Scalar type) {
      if (leaf.entries() instanceof Entries.Strings all && type == Scalar.BINARY) {
        return Arrays.copyOfRange(
            all.values().bytes(), all.values().offsets()[entry], all.values().offsets()[entry + 1]);
      }
      long number = leaf.entries() instanceof Entries.Numbers all ? all.values()[entry] : 0;
      if (type == Scalar.BOOL || Types.isInteger(type)) {
        return number;
      }
      // SQLite would store a NaN as null, so that is spelled.
      if (Types.isNumber(type) && !Double.isNaN(Double.longBitsToDouble(number))) {
        return Double.longBitsToDouble(number);
      }
    }
    text.setSize(0);
    printer.print(row, text);
    return text.toString();
  }

  @Override
  public void append() {
    int together = Math.max(1, VALUES_PER_STATEMENT / columns.size());
    try {
      insert(0, rows - rows % together, together);
      insert(rows - rows % together, rows, rows % together);
    } catch (SQLException e) {
      throw failure.apply(e);
    }
  }

  private void insert(int from, int to, int together) throws SQLException {
    if (from == to) {
      return;
    }
    String row = "(" + "?,".repeat(columns.size() - 1) + "?)";
    try (PreparedStatement insert =
        database
            .connection()
            .prepareStatement(
                "INSERT INTO " + table + " VALUES " + row + ("," + row).repeat(together - 1))) {
      int count = together * columns.size();
      for (int first = from * columns.size(); first < to * columns.size(); first += count) {
        for (int i = 0; i < count; i++) {
          insert.setObject(i + 1, values[first + i]);
        }
        insert.executeUpdate();
      }
    }
  }
}
