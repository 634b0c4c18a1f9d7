package dev.inlay.internal.csv;

import dev.inlay.Format;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.io.Window;
import dev.inlay.internal.source.Cursor;
import dev.inlay.internal.source.Header;
import dev.inlay.internal.source.Lines;
import dev.inlay.internal.source.TextSource;
import dev.inlay.internal.typing.ValueRules;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Works out a delimited file's dialect, title lines and header from its start.
public final class CsvSniffer {
  private static final int LONGEST_TRIED_RECORD = 8 << 20;

  private static final int LONGEST_LOOKED_AT = 400;

  private final Input input;
  private final ReadSettings settings;
  private final ValueRules rules;
  private final Dialect.Escapes escapes;
  private final ByteSource bytes;
  private final Lines lines;
  private Cursor start = Cursor.START;
  private @Nullable Character delimiter;
  private long skippedLines;
  private String firstSkipped = "";

  private CsvSniffer(
      Input input,
      ReadSettings settings,
      ValueRules rules,
      Dialect.Escapes escapes,
      ByteSource bytes) {
    this.input = input;
    this.settings = settings;
    this.rules = rules;
    this.escapes = escapes;
    this.bytes = bytes;
    this.lines = new Lines(bytes);
    this.delimiter = settings.delimited().delimiter();
  }

  public static TextSource sniff(Input input, ReadSettings settings, ValueRules rules) {
    return sniff(input, settings, rules, Dialect.Escapes.PRESUMED_DOUBLED, null);
  }

  /// Takes the cells of a sheet or a database, whose dialect is known.
  ///
  /// @param names empty where the cells may have a title and a header
  public static TextSource sniffCells(
      Input input, List<String> names, ReadSettings settings, ValueRules rules) {
    ReadSettings.Delimited given = settings.delimited();
    if (names.isEmpty()) {
      return sniff(
          input,
          settings.withLayout(
              settings.headerRows(),
              new ReadSettings.Delimited(
                  ',', '"', given.skip(), given.skipLast(), given.keepEmptyRows())),
          rules,
          Dialect.Escapes.DOUBLED,
          null);
    }
    Dialect dialect = new Dialect(',', '"', Dialect.Escapes.DOUBLED);
    Head head =
        new Head(
            dialect,
            List.of(),
            List.of(new SampleRow(Cursor.START, Cursor.START, names, false, null)),
            rules);
    CsvSource.Start start =
        new CsvSource.Start(head, "", new Header(names, names), true, false, Cursor.START);
    return new CsvSource(
        input,
        settings.withLayout(1, new ReadSettings.Delimited(',', '"', 0, 0, true)),
        start,
        Long.MAX_VALUE,
        false);
  }

  /// @param hasHeader whether the first row holds names, if the whole file has shown that
  static CsvSource sniff(
      Input input,
      ReadSettings settings,
      ValueRules rules,
      Dialect.Escapes escapes,
      @Nullable Boolean hasHeader) {
    try (ByteSource bytes = input.open(0)) {
      return new CsvSniffer(input, settings, rules, escapes, bytes).sniff(hasHeader);
    }
  }

  private CsvSource sniff(@Nullable Boolean hasHeader) {
    Head listed = headThatSpellsTheSchema();
    if (listed != null) {
      SampleRow names = listed.table().getFirst();
      return source(listed, new Header(names.cells(), names.cells()), true, false, names.next());
    }
    passOpeningLines();
    if (delimiter == null) {
      delimiter =
          settings.format() == Format.TSV
              ? '\t'
              : Delimiters.choose(
                  input, bytes, start, candidate -> head(candidate, LONGEST_TRIED_RECORD));
    }
    Head head = head(delimiter, Limits.RECORD_BYTES);
    if (head.table().isEmpty()) {
      throw Failures.badData(
          input.name(),
          "there is no table, only empty or skipped lines",
          "Check the file, and --skip");
    }
    for (SampleRow row : head.above()) {
      if (!row.isEmpty()) {
        countSkipped(row.start());
      }
    }
    Integer chosenRows = settings.headerRows();
    boolean guessed = chosenRows == null && hasHeader == null;
    int headerRows =
        chosenRows != null
            ? chosenRows
            : (hasHeader != null ? hasHeader : HeaderRule.isHeader(head)) ? 1 : 0;
    List<SampleRow> names = head.table().subList(0, Math.min(headerRows, head.table().size()));
    for (SampleRow row : names) {
      if (row.problem() != null && escapes == Dialect.Escapes.PRESUMED_DOUBLED) {
        return sniff(input, settings, rules, Dialect.Escapes.BACKSLASH, hasHeader);
      }
      if (row.problem() != null) {
        throw CsvReader.explain(row.problem(), input, 0, 0, null)
            .toException(input.name(), row.start());
      }
    }
    Header header =
        names.isEmpty()
            ? Header.unnamed(head.width(), input)
            : Header.of(joined(names), input, settings.typing());
    Cursor first = names.isEmpty() ? head.table().getFirst().start() : names.getLast().next();
    return source(head, header, !names.isEmpty(), guessed, first);
  }

  /// A first line of exactly a schema's names is the header, however odd the names are.
  private @Nullable Head headThatSpellsTheSchema() {
    List<String> names = ColumnNames.of(settings.typing().schema());
    if (names.isEmpty() || settings.headerRows() != null || settings.delimited().skip() != null) {
      return null;
    }
    String candidates = names.size() == 1 ? String.valueOf(Dialect.NO_DELIMITER) : ",\t";
    for (char candidate : (delimiter != null ? delimiter.toString() : candidates).toCharArray()) {
      Dialect dialect = new Dialect(candidate, settings.delimited().quote(), escapes);
      List<SampleRow> rows = SampleRow.readSome(bytes, start, dialect, LONGEST_TRIED_RECORD);
      if (!rows.isEmpty()
          && !rows.getFirst().isEmpty()
          && rows.getFirst().problem() == null
          && rows.getFirst().cells().equals(names)) {
        return Head.withoutTitle(dialect, rows, rules);
      }
    }
    return null;
  }

  private CsvSource source(
      Head head, Header header, boolean hasHeader, boolean guessed, Cursor below) {
    Cursor first = below;
    boolean emptyLinesAreRows = header.names().size() == 1 && settings.delimited().keepEmptyRows();
    while (!emptyLinesAreRows && lines.isEmptyLine(first.position())) {
      first = lines.next(first);
    }

    String skipped =
        skippedLines == 0
            ? ""
            : Words.count(skippedLines, "line")
                + " of "
                + input.name()
                + ", starting with "
                + Words.quote(firstSkipped);
    CsvSource.Start layout = new CsvSource.Start(head, skipped, header, hasHeader, guessed, first);
    return new CsvSource(input, settings, layout, dataEnd(head.dialect(), first), false);
  }

  /// Passes `--skip` lines, Excel's `sep=` line, and all but the last of the opening `#` lines.
  private void passOpeningLines() {
    Integer skip = settings.delimited().skip();
    for (int line = 0; skip != null && line < skip && lines.byteAt(start.position()) >= 0; line++) {
      start = lines.next(start);
      bytes.release(start.position());
    }
    String opening = lines.text(start.position(), 10).replace("\"", "");
    if (opening.regionMatches(true, 0, "sep=", 0, 4)
        && opening.length() >= 5
        && opening.substring(5).replace(opening.substring(4, 5), "").isEmpty()
        && opening.charAt(4) <= '~') {
      delimiter = delimiter != null ? delimiter : opening.charAt(4);
      start = lines.next(start);
    }
    while (lines.isEmptyLine(start.position()) || (skip == null && isEarlierComment(start))) {

      if (!lines.isEmptyLine(start.position())) {
        countSkipped(start);
      }
      start = lines.next(start);
    }
  }

  /// Whether a line and the next start with `#`, and are not two rows like `#1001,5.5`.
  private boolean isEarlierComment(Cursor line) {
    if (lines.byteAt(line.position()) != '#') {
      return false;
    }
    long next = lines.pastLineEnds(lines.next(line).position());
    String text = lines.text(line.position(), LONGEST_LOOKED_AT);
    return lines.byteAt(next) == '#' && (Head.isProse(text) || !Delimiters.occursIn(text));
  }

  private void countSkipped(Cursor line) {
    if (skippedLines++ == 0) {
      firstSkipped = lines.text(line.position(), LONGEST_LOOKED_AT);
    }
  }

  private Head head(char candidate, int longestRecord) {
    Dialect dialect = new Dialect(candidate, settings.delimited().quote(), escapes);
    List<SampleRow> rows = SampleRow.readSome(bytes, start, dialect, longestRecord);
    return settings.delimited().skip() == null
        ? Head.find(dialect, rows, rules, settings.headerRows() != null)
        : Head.withoutTitle(dialect, rows, rules);
  }

  /// Joins the cells of several header rows with spaces.
  private static List<String> joined(List<SampleRow> rows) {
    List<String> names = new ArrayList<>();
    for (SampleRow row : rows) {
      for (int i = 0; i < row.width(); i++) {
        if (i == names.size()) {
          names.add("");
        }
        names.set(i, (names.get(i) + " " + row.cells().get(i).strip()).strip());
      }
    }
    return names;
  }

  /// For `--skip-last`, reads to the end to find where the first of the last rows starts.
  private long dataEnd(Dialect dialect, Cursor first) {
    int skipLast = settings.delimited().skipLast();
    if (skipLast == 0) {
      return Long.MAX_VALUE;
    }
    Tokenizer tokenizer = new Tokenizer(Window.releasing(bytes), dialect);
    Deque<Long> lastStarts = new ArrayDeque<>();
    tokenizer.seek(first.position(), Limits.RECORD_BYTES);
    while (!tokenizer.atEnd()) {
      long position = tokenizer.position();
      int fields = tokenizer.readRecord();
      if (tokenizer.problem == Tokenizer.Problem.TOO_LONG
          || tokenizer.problem == Tokenizer.Problem.TOO_WIDE) {
        return Long.MAX_VALUE;
      }
      if (fields == 1 ? !tokenizer.isBlankLine() : tokenizer.recordLength() >= fields) {
        lastStarts.addLast(position);
      }
      if (lastStarts.size() > skipLast) {
        lastStarts.removeFirst();
      }
      tokenizer.dropCells();
    }
    return lastStarts.isEmpty() ? first.position() : lastStarts.getFirst();
  }
}
