package dev.inlay.internal.print;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.Format;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.Presence;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.bytes.ByteBuilder;
import java.util.List;

/// Writes the rows of one batch.
interface RowPrinter {
  void print(int row, ByteBuilder out);

  /// Chooses by the format.
  ///
  /// @param opensArray whether the first of these rows is the first of the table
  static RowPrinter of(Format format, List<Column> columns, Batch batch, boolean opensArray) {
    if (format == Format.CSV || format == Format.TSV) {
      return new CsvRows(columns, batch, CsvRows.delimiterOf(format));
    }
    ValuePrinter objects =
        ValuePrinter.json(
            new DataType.Struct(columns),
            new Vector.Struct(Presence.ofAll(batch.rows()), batch.columns()));
    if (format == Format.JSONL) {
      return (row, out) -> {
        objects.print(row, out);
        out.write('\n');
      };
    }
    return (row, out) -> {
      if (row > 0 || !opensArray) {
        out.write(',');
      }
      out.write('\n');
      objects.print(row, out);
    };
  }

  /// Writes each row as a JSON array, after the row of names.
  static RowPrinter ofArrays(List<Column> columns, Batch batch) {
    ValuePrinter[] cells = new ValuePrinter[columns.size()];
    for (int i = 0; i < cells.length; i++) {
      cells[i] = ValuePrinter.json(columns.get(i).type(), batch.columns().get(i));
    }
    return (row, out) -> {
      out.write(',');
      out.write('\n');
      for (int i = 0; i < cells.length; i++) {
        out.write(i == 0 ? '[' : ',');
        cells[i].printOrNull(row, out);
      }
      out.write(']');
    };
  }
}
