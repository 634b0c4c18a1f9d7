package dev.inlay.formats.internal.xlsx;

import dev.inlay.internal.batch.Ints;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.io.ScratchFile;
import dev.inlay.internal.print.CellWriter;
import java.util.Objects;

/// The cells of a sheet on their way to CSV. Its rows wait until it is known which columns are
/// used, and then all get those, as in a sheet saved as CSV.
final class Grid implements AutoCloseable {
  static final int MOST_ROWS = 1 << 20;
  static final int MOST_COLUMNS = 1 << 14;

  private final ScratchFile ragged = ScratchFile.inTemporaryFolder();
  private final CellWriter cells = new CellWriter(ragged);
  private final Ints rowBytes = new Ints();
  private final Ints rowCells = new Ints();
  private long rowStart;
  private int nextColumn;
  private int firstColumn = MOST_COLUMNS;
  private int endColumn;
  private int keptRows;

  /// The rows that have ended.
  int rows() {
    return rowCells.size();
  }

  /// Ends the rows before one, counted from 0.
  void moveToRow(int row) {
    while (rows() < Objects.checkIndex(row, MOST_ROWS + 1)) {
      cells.endRow();
      rowBytes.add(Math.toIntExact(cells.size() - rowStart));
      rowCells.add(nextColumn);
      rowStart = cells.size();
      nextColumn = 0;
    }
    if (row < rows()) {
      throw new IllegalArgumentException("its rows are out of order");
    }
  }

  /// Returns where to add the one value of a column of the current row.
  CellWriter cell(int column) {
    if (Objects.checkIndex(column, MOST_COLUMNS) < nextColumn) {
      throw new IllegalArgumentException("its cells are out of order");
    }
    for (; nextColumn < column; nextColumn++) {
      cells.addNull();
    }
    nextColumn++;
    firstColumn = Math.min(firstColumn, column);
    endColumn = Math.max(endColumn, nextColumn);
    keepRow();
    return cells;
  }

  /// Counts the current row as one of the table, though it may have no value.
  void keepRow() {
    keptRows = rows() + 1;
  }

  boolean isEmpty() {
    return endColumn == 0;
  }

  /// @param keepsEmptyRows whether to write those after the last value too
  ScratchFile toCsv(boolean keepsEmptyRows) {
    cells.flush();
    ScratchFile csv = ScratchFile.inTemporaryFolder();
    ByteBuilder chunk = new ByteBuilder();
    ByteBuilder text = new ByteBuilder();
    int rows = keepsEmptyRows ? rows() : keptRows;
    long position = 0;
    for (int row = 0, end = 0; row < rows; row = end) {
      int length = 0;
      for (;
          end < rows && length + (long) (end - row) * endColumn < Limits.SMALL_BATCH_BYTES;
          end++) {
        length += rowBytes.get(end);
      }
      ragged.readFully(position, chunk.reserve(length), 0, length);
      position += length;
      text.setSize(0);
      pad(chunk.bytes(), row, end, text);
      csv.write(text.bytes(), 0, text.size());
    }
    return csv;
  }

  private void pad(byte[] lines, int from, int to, ByteBuilder out) {
    for (int row = from, at = 0; row < to; at += rowBytes.get(row++)) {
      // Each column before the first used one is a lone comma.
      if (rowCells.get(row) > 0) {
        out.write(lines, at + firstColumn, rowBytes.get(row) - firstColumn - 1);
      }
      for (int column = Math.max(rowCells.get(row), firstColumn + 1);
          column < endColumn;
          column++) {
        out.write(',');
      }
      out.write('\n');
    }
  }

  @Override
  public void close() {
    ragged.close();
  }
}
