package dev.inlay.internal.csv;

import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.io.Window;
import dev.inlay.internal.source.Cursor;
import dev.inlay.internal.source.Lines;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// One record from the start of a file, as strings.
///
/// @param next where the record after it starts
record SampleRow(
    Cursor start,
    Cursor next,
    List<String> cells,
    boolean isComment,
    Tokenizer.@Nullable Problem problem) {
  private static final int RECORDS = 150;
  private static final int FEWEST_RECORDS = 4;
  private static final int BYTES = 128 << 10;

  /// Reads the first records. A `#` line ends at its line end even if a quote in it does not close.
  static List<SampleRow> readSome(
      ByteSource bytes, Cursor from, Dialect dialect, int longestRecord) {
    Tokenizer tokenizer = new Tokenizer(new Window(bytes), dialect);
    Lines lines = new Lines(bytes);
    List<SampleRow> rows = new ArrayList<>();
    tokenizer.seek(from.position(), longestRecord);
    for (Cursor at = from; rows.size() < RECORDS && !tokenizer.atEnd(); at = rows.getLast().next) {
      long linesBefore = tokenizer.lines;
      boolean isComment = lines.byteAt(at.position()) == '#';
      List<String> cells = new ArrayList<>();
      for (int field = 0, fields = tokenizer.readRecord(); field < fields; field++) {
        cells.add(tokenizer.cells.string(tokenizer.text(), field));
      }
      Cursor next =
          new Cursor(
              tokenizer.position(),
              at.line() + tokenizer.lines - linesBefore,
              tokenizer.position());
      Tokenizer.Problem problem = tokenizer.problem;
      tokenizer.dropCells();
      if (isComment && problem != null && next.line() > at.line() + 1) {
        next = lines.next(at);
        tokenizer.seek(next.position(), longestRecord);
      }
      rows.add(new SampleRow(at, next, cells, isComment, problem));
      boolean pastLimit =
          problem == Tokenizer.Problem.TOO_LONG || problem == Tokenizer.Problem.TOO_WIDE;
      if (pastLimit
          || (rows.size() >= FEWEST_RECORDS && next.position() - from.position() > BYTES)) {
        break;
      }
    }
    return rows;
  }

  int width() {
    return cells.size();
  }

  /// The number of cells up to the last one that is filled.
  int filledWidth() {
    int width = cells.size();
    while (width > 0 && cells.get(width - 1).isBlank()) {
      width--;
    }
    return width;
  }

  boolean isEmpty() {
    return filledWidth() == 0;
  }
}
