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
}
