package dev.inlay.internal.csv;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inlay.internal.common.Words;
import dev.inlay.internal.csv.Tokenizer.Problem;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.io.Window;
import dev.inlay.internal.source.Cursor;
import dev.inlay.internal.source.Fault;
import dev.inlay.internal.source.Lines;
import dev.inlay.internal.source.Range;
import dev.inlay.internal.source.RangeReader;
import dev.inlay.internal.source.Scan;
import dev.inlay.internal.text.TextNode;
import dev.inlay.internal.text.TextTable;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// Reads ranges of delimited text: cuts a block of rows into cells, then fills column by column.
final class CsvReader implements RangeReader {
  /// The cells of a block stay in the processor's cache until its columns have been filled.
  private static final int BLOCK_CELLS = 16 << 10;

  private static final int FEWEST_BLOCK_ROWS = 64;
  private static final int GUESS_LINES = 200;
  private static final int GUESS_RECORDS = 8;
  private static final int LONGEST_GUESS_RECORD = 1 << 20;
  private static final List<String> TOTALS = List.of("total", "totals", "total:", "grand total");
  private static final String SET_ASIDE = "or set such rows aside with --bad-rows FILE";

  private final CsvSource source;
  private final ByteSource bytes;
  private final Tokenizer tokenizer;
  private final Cells cells;
  private final Lines lines;
  private final int width;
  private final ColumnFiller[] fillers;
  private final int[] rowStarts = new int[1 << 10];

  /// Where the current run of empty lines ends.
  private long emptyLinesEnd;

  CsvReader(CsvSource source, ByteSource bytes) {
    this.source = source;
    this.bytes = bytes;
    this.tokenizer = new Tokenizer(new Window(bytes), source.dialect());
    this.cells = tokenizer.cells;
    this.lines = new Lines(bytes);
    this.width = source.header().names().size();
    this.fillers = new ColumnFiller[width];
    for (int column = 0; column < width; column++) {
      fillers[column] = new ColumnFiller(column, width);
    }
  }

  /// Takes the first line from which a few records have the right number of fields.
  @Override
  public long guessStart(long position) {
    long first = lines.nextStart(position - 1, LONGEST_GUESS_RECORD);
    long start = first;
    for (int tried = 0; tried < GUESS_LINES && start - first < LONGEST_GUESS_RECORD; tried++) {
      if (startsRegularRecords(start)) {
        return start;
      }
      start = lines.nextStart(start, LONGEST_GUESS_RECORD);
    }
    return first;
  }

  private boolean startsRegularRecords(long start) {
    tokenizer.seek(start, LONGEST_GUESS_RECORD);
    for (int record = 0; record < GUESS_RECORDS && !tokenizer.atEnd(); record++) {
      int fields = tokenizer.readRecord();
      boolean trusted = fields >= width || source.hasIrregularRows();
      if (tokenizer.problem != null || fields > width + 1 || !trusted) {
        return false;
      }
    }
    return true;
  }

  @Override
  public Scan read(Range range, TextTable table) {
    Scan scan = new Scan();
    table.clear(range.start());
    TextNode[] nodes = source.header().declareIn(table);
    for (int column = 0; column < width; column++) {
      // Only its values show whether a column without a name is one at all.
      boolean parsed =
          range.wants(source.header().names().get(column))
              || source.header().given().get(column).isEmpty();
      fillers[column].start(parsed ? nodes[column] : null);
    }
    tokenizer.seek(range.start(), range.longestRecord());
    emptyLinesEnd = 0;
    long end = Math.min(range.end(), source.dataEnd());
    while (readBlock(range, end, table, scan)) {
      fill(table, scan);
    }
    fill(table, scan);
    scan.end = new Cursor(tokenizer.position(), tokenizer.lines, -1);
    scan.last =
        scan.stoppedAt == null && (tokenizer.position() >= source.dataEnd() || tokenizer.atEnd());
    return scan;
  }

  /// Returns whether the range has more rows.
  private boolean readBlock(Range range, long end, TextTable table, Scan scan) {
    int blockCells = Math.max(BLOCK_CELLS, FEWEST_BLOCK_ROWS * width);
    while (cells.count() < blockCells && !tokenizer.isDueToSlide()) {
      if (range.rejected().isEmpty()) {
        readRegularRows(end, Math.min(rowStarts.length, range.maxRows() - table.rows()), table);
      }
      if (tokenizer.position() >= end || table.rows() >= range.maxRows() || tokenizer.atEnd()) {
        return false;
      }
      readAnyRow(range, table, scan);
      if (scan.stoppedAt != null) {
        return false;
      }
    }
    return true;
  }

  private void readRegularRows(long end, int most, TextTable table) {
    long line = tokenizer.lines;
    int rows = tokenizer.readRegularRecords(width, end, most, rowStarts);
    table.addRows(line, tokenizer.positionOf(0), rowStarts, rows);
  }

  private void readAnyRow(Range range, TextTable table, Scan scan) {
    long position = tokenizer.position();
    long line = tokenizer.lines;
    int fields = tokenizer.readRecord();
    boolean regular =
        fields == width
            && tokenizer.problem == null
            && tokenizer.recordLength() >= width
            && range.rejected().isEmpty();
    if (regular || mend(new Row(position, line, fields, cells.count() - fields), range, scan)) {
      table.addRow(line, position);
    } else {
      cells.truncate(cells.count() - fields);
    }
  }

  private void fill(TextTable table, Scan scan) {
    int rows = cells.count() / width;
    byte[] text = tokenizer.text();

    if (rows > 0) {
      for (int column = 0; column < width; column++) {
        fillers[column].fill(text, cells, table.rows() - rows);
      }
      int label = cells.count() - width;
      scan.endsWithTotal =
          cells.end(label) - cells.start(label) < 16
              && TOTALS.contains(cells.string(text, label).strip().toLowerCase(Locale.ROOT));
    }
    tokenizer.dropCells();
  }

  private record Row(long position, long line, int fields, int firstCell) {
    Fault fault(@Nullable String column, String problem, String advice) {
      return new Fault(position, line, null, column, problem, advice);
    }
  }

  /// Brings an irregular record to the table's width. Returns false if it is no row.
  private boolean mend(Row row, Range range, Scan scan) {
    Fault fault = range.rejected().get(row.position);
    if (fault == null) {
      fault = faultOf(row);
    }
    if (fault != null) {
      refuse(fault, scan);
      return false;
    }
    if (isEmptyLine(row)) {
      return width == 1 && (source.settings().delimited().keepEmptyRows() || hasValueAhead());
    }
    if (tokenizer.recordLength() == row.fields - 1
        && !source.settings().delimited().keepEmptyRows()) {
      scan.emptyRows.add(row.line);
      return false;
    }
    if (row.fields < (source.hasHeader() ? source.header().namedWidth() : width)) {
      if (!tokenizer.terminated) {
        scan.cutOff =
            row.fault(
                null,
                "the last row has only "
                    + row.fields
                    + " of "
                    + width
                    + " fields and no line end, so the file seems cut off",
                "Get the whole file, leave the row out with --skip-last 1, " + SET_ASIDE);
      }
      if (scan.cutOff != null && source.isCutOff()) {
        refuse(scan.cutOff, scan);
        return false;
      }
      scan.shortRows.add(row.line);
    }
    cells.truncate(row.firstCell + Math.min(row.fields, width));
    for (int field = row.fields; field < width; field++) {
      cells.add(0, 0);
    }
    // The tokenizer counts on room for the marks that it has found.
    cells.reserve(Tokenizer.MOST_PENDING_CELLS);
    return true;
  }

  private boolean isEmptyLine(Row row) {
    return row.fields == 1
        && (tokenizer.recordLength() == 0 || (width > 1 && tokenizer.isBlankLine()));
  }

  private boolean hasValueAhead() {
    long position = tokenizer.position();
    if (position > emptyLinesEnd) {
      emptyLinesEnd = lines.pastLineEnds(position);
    }
    return emptyLinesEnd < source.dataEnd() && lines.byteAt(emptyLinesEnd) >= 0;
  }

  private @Nullable Fault faultOf(Row row) {
    if (tokenizer.problem != null) {
      int field = tokenizer.problemField;
      String column = field < width ? source.header().names().get(field) : null;
      return explain(tokenizer.problem, source.input(), row.position, row.line, column);
    }
    for (int field = width; field < row.fields; field++) {
      if (!cells.isBlank(tokenizer.text(), row.firstCell + field)) {
        String extra = Words.quote(cells.string(tokenizer.text(), row.firstCell + field));
        return row.fault(
            null,
            "the row has "
                + row.fields
                + " fields but the table has "
                + Words.count(width, "column")
                + "; field "
                + (field + 1)
                + " is "
                + extra,
            "Quote values that hold the separator, check --delimiter and --skip, " + SET_ASIDE);
      }
    }
    return null;
  }

  static Fault explain(
      Problem problem, Input input, long position, long line, @Nullable String column) {
    String quoteAdvice =
        "Double the quotes inside a quoted value, make quotes ordinary with --quote none, "
            + SET_ASIDE;
    String layoutAdvice = "Check --delimiter, --quote and the file's line ends";
    return switch (problem) {
      case TEXT_AFTER_QUOTE ->
          new Fault(
              position, line, null, column, "there is text after a closing quote", quoteAdvice);
      case OPEN_QUOTE ->
          new Fault(
              position,
              line,
              null,
              column,
              "a quote never closes, or not within the 256 MiB limit of a record",
              quoteAdvice);
      case INVALID_TEXT ->
          new Fault(position, line, null, column, Fault.invalidText(input), Fault.ENCODING_ADVICE);
      case TOO_LONG ->
          new Fault(
              position,
              line,
              null,
              column,
              "the record is longer than the limit of 256 MiB",
              layoutAdvice);
      case TOO_WIDE ->
          new Fault(
              position,
              line,
              null,
              null,
              "the row has more than 20,000 columns, which is the limit",
              layoutAdvice);
    };
  }

  private void refuse(Fault fault, Scan scan) {
    Problem problem = tokenizer.problem;
    if (problem == Problem.TOO_LONG || problem == Problem.TOO_WIDE) {
      scan.stoppedAt = fault;
      return;
    }
    byte[] text = bytes.readUpTo(fault.position(), tokenizer.recordLength());
    boolean aboutQuotes = problem == Problem.TEXT_AFTER_QUOTE || problem == Problem.OPEN_QUOTE;
    scan.wantsAlternative =
        switch (source.dialect().escapes()) {
          case PRESUMED_DOUBLED ->
              (aboutQuotes || fault.column() == null)
                  && new String(text, ISO_8859_1).contains("\\" + source.dialect().quote());
          case BACKSLASH -> aboutQuotes;
          case DOUBLED -> false;
        };
    // A guess that gave up on a long quoted field has not shown that the row is bad.
    if (scan.wantsAlternative || !source.settings().setsBadRowsAside() || tokenizer.gaveUp()) {
      scan.stoppedAt = fault;
    } else {
      scan.badRows.add(new Scan.BadRow(fault, text));
    }
  }
}
