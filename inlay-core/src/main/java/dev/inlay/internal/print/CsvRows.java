package dev.inlay.internal.print;

import dev.inlay.Column;
import dev.inlay.Format;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.Entries;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.bytes.ByteBuilder;
import java.util.List;
import java.util.StringJoiner;

/// Writes delimited rows as RFC 4180 has them, but with LF line ends. A null is an empty cell, and
/// empty text is `""`.
final class CsvRows implements RowPrinter {
  private final ValuePrinter[] cells;
  private final boolean[] mayNeedQuotes;
  private final char delimiter;
  private final ByteBuilder unquoted = new ByteBuilder();

  CsvRows(List<Column> columns, Batch batch, char delimiter) {
    this.cells = new ValuePrinter[columns.size()];
    this.mayNeedQuotes = new boolean[cells.length];
    this.delimiter = delimiter;
    for (int i = 0; i < cells.length; i++) {
      Vector vector = batch.columns().get(i);
      cells[i] = ValuePrinter.plain(columns.get(i).type(), vector);
      mayNeedQuotes[i] = mayNeedQuotes(vector, delimiter);
    }
  }

  /// One pass over all of a column's text is far quicker than a look at each cell.
  private static boolean mayNeedQuotes(Vector vector, char delimiter) {
    if (!(vector instanceof Vector.Leaf leaf)) {
      return true;
    }
    return leaf.entries() instanceof Entries.Strings text
        && Quoting.anyMayNeedCsvQuotes(text.values(), delimiter);
  }

  static char delimiterOf(Format format) {
    return format == Format.TSV ? '\t' : ',';
  }

  /// Also quotes what a reader could take for another separator, a comment or a byte-order mark.
  static String header(List<Column> columns, char delimiter) {
    StringJoiner line = new StringJoiner(String.valueOf(delimiter), "", "\n");
    for (Column column : columns) {
      String name = column.name();
      boolean plain = !name.isEmpty() && name.strip().equals(name);
      for (int i = 0; i < name.length(); i++) {
        plain &= name.charAt(i) >= ' ' && ",;|\"#\\\ufeff".indexOf(name.charAt(i)) < 0;
      }
      line.add(plain ? name : '"' + name.replace("\"", "\"\"") + '"');
    }
    return line.toString();
  }

  @Override
  public void print(int row, ByteBuilder out) {
    for (int i = 0; i < cells.length; i++) {
      int start = out.size();
      if (cells[i].print(row, out)
          && mayNeedQuotes[i]
          && Quoting.needsCsvQuotes(out.bytes(), start, out.size(), delimiter)) {
        quote(start, out);
      }
      out.write(delimiter);
    }
    out.bytes()[out.size() - 1] = '\n';
  }

  private void quote(int start, ByteBuilder out) {
    unquoted.setSize(0);
    unquoted.write(out.bytes(), start, out.size() - start);
    out.setSize(start);
    Quoting.csvQuoted(unquoted.bytes(), 0, unquoted.size(), out);
  }
}
