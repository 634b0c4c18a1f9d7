package dev.inlay.internal.csv;

import dev.inlay.DataType;
import dev.inlay.internal.batch.Types;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.io.Splicer;
import dev.inlay.internal.source.Cursor;
import dev.inlay.internal.source.Header;
import dev.inlay.internal.source.Outcome;
import dev.inlay.internal.source.RangeReader;
import dev.inlay.internal.source.RecordEditor;
import dev.inlay.internal.source.Reshape;
import dev.inlay.internal.source.TextSource;
import dev.inlay.internal.text.Syntax;
import dev.inlay.internal.typing.ValueRules;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A delimited file with its layout.
///
/// @param dataEnd where the rows that `--skip-last` leaves out start
/// @param isCutOff whether the short last row has turned out to be the only short one
record CsvSource(Input input, ReadSettings settings, Start start, long dataEnd, boolean isCutOff)
    implements TextSource {

  /// @param skipped describes the lines above the header; empty if there are none
  /// @param guessed whether only the sample has said if there is a header
  record Start(
      Head head, String skipped, Header header, boolean hasHeader, boolean guessed, Cursor first) {}

  Dialect dialect() {
    return start.head.dialect();
  }

  Header header() {
    return start.header;
  }

  boolean hasHeader() {
    return start.hasHeader;
  }

  /// Whether short rows or empty lines are common enough to show among the first rows.
  boolean hasIrregularRows() {
    long next = start.head.table().getFirst().start().position();
    for (SampleRow row : start.head.table()) {
      if (row.width() < header().names().size() || row.start().position() != next) {
        return true;
      }
      next = row.next().position();
    }
    return false;
  }

  @Override
  public Syntax syntax() {
    return start.head.syntax();
  }

  @Override
  public int knownColumns() {
    return header().names().size();
  }

  @Override
  public Cursor first() {
    return start.first;
  }

  @Override
  public RangeReader newReader(ByteSource bytes) {
    return new CsvReader(this, bytes);
  }

  /// Where the rows that hold the names start.
  List<Long> headerStarts() {
    return start.head.table().stream()
        .map(row -> row.start().position())
        .filter(position -> position < first().position())
        .toList();
  }

  @Override
  public RecordEditor newEditor(
      Reshape reshape, Splicer text, IntFunction<@Nullable DataType> typeOf) {
    DataType first =
        IntStream.range(0, reshape.keys().size())
            .filter(column -> !reshape.drops(column))
            .boxed()
            .findFirst()
            .map(typeOf::apply)
            .orElse(null);
    return new CsvEditor(this, reshape, text, first != null && !Types.isBytes(first));
  }

  @Override
  public TextSource settled() {
    Head bare = new Head(dialect(), List.of(), List.of(), start.head.rules());
    return new CsvSource(
        input,
        settings,
        new Start(bare, "", header(), hasHeader(), false, first()),
        dataEnd,
        isCutOff);
  }

  @Override
  public TextSource alternative() {
    boolean triedBackslash = dialect().escapes() == Dialect.Escapes.BACKSLASH;
    return CsvSniffer.sniff(
        input,
        settings,
        start.head.rules(),
        triedBackslash ? Dialect.Escapes.DOUBLED : Dialect.Escapes.BACKSLASH,
        null);
  }

  @Override
  public boolean needsOtherColumns(Outcome partial) {
    return start.guessed
        && hasHeader()
        && !HeaderRule.isSurelyHeader(start.head, header().names(), partial.evidence);
  }

  @Override
  public @Nullable TextSource review(
      Outcome outcome, ByteSource bytes, Notes notes, Map<String, String> metadata) {
    ValueRules rules = start.head.rules();

    if (start.guessed
        && HeaderRule.isHeader(start.head, header().names(), outcome.evidence) != hasHeader()) {
      return CsvSniffer.sniff(input, settings, rules, dialect().escapes(), !hasHeader());
    }
    if (outcome.cutOff != null && outcome.shortRows.count() == 1 && !isCutOff) {
      if (!settings.setsBadRowsAside()) {
        throw outcome.cutOff.toException(input.name(), outcome.lastStart);
      }
      return new CsvSource(input, settings, start, dataEnd, true);
    }
    reportLayout(notes);
    outcome.shortRows.report(notes, NoteKind.SHORT_ROWS, input);
    outcome.emptyRows.report(notes, NoteKind.EMPTY_ROWS, input);
    if (outcome.totalLine > 0 && !outcome.stoppedEarly) {
      notes.add(NoteKind.TOTAL_ROW, "line " + outcome.totalLine + " of " + input.name());
    }
    return null;
  }

  private void reportLayout(Notes notes) {
    if (!start.skipped.isEmpty()) {
      notes.add(NoteKind.LINES_ABOVE, start.skipped);
    }
    if (settings.headerRows() == null && !hasHeader()) {
      notes.add(NoteKind.NO_HEADER, input.name());
    } else if (settings.headerRows() == null
        && HeaderRule.isDoubtful(header().given(), start.head.rules())) {
      notes.add(NoteKind.NUMERIC_HEADER, input.name());
    }
    if (settings.headerRows() == null && hasHeader() && HeaderRule.hasSecondRow(start.head)) {
      notes.add(NoteKind.SECOND_HEADER, input.name());
    }
    if (dialect().escapes() == Dialect.Escapes.BACKSLASH) {
      notes.add(NoteKind.BACKSLASHES, input.name());
    }
    if (dialect().delimiter() == Dialect.NO_DELIMITER && looksSpaced()) {
      notes.add(NoteKind.SPACED_COLUMNS, input.name());
    } else if (dialect().delimiter() == Dialect.NO_DELIMITER && mostRowsHoldASeparator()) {
      notes.add(NoteKind.ONE_COLUMN, input.name());
    }
    header().reportRenamed(notes);
  }

  private boolean mostRowsHoldASeparator() {
    int holding = 0;
    for (SampleRow row : start.head.table()) {
      holding += Delimiters.occursIn(row.cells().getFirst()) ? 1 : 0;
    }
    return 2 * holding > start.head.table().size();
  }

  @Override
  public boolean looksAligned() {
    int spaced = 0;
    for (SampleRow row : start.head.table()) {
      spaced += row.width() == 1 && row.cells().getFirst().strip().contains("  ") ? 1 : 0;
    }
    return spaced > 1 && 2 * spaced > start.head.table().size();
  }

  /// Whether a file of one column is aligned by spaces, or has as many words in every line.
  private boolean looksSpaced() {
    int words = header().given().getFirst().split(" ", -1).length;
    boolean aligned = true;
    boolean even = words > 2 || (words == 2 && !input.extension().equals("csv"));
    for (SampleRow row : start.head.table()) {
      String line = row.cells().getFirst().strip();
      aligned &= line.contains("  ");
      even &= line.split(" ", -1).length == words;
    }
    return start.head.table().size() > 1
        && (aligned || even || header().given().getFirst().length() > 80);
  }
}
