package dev.inlay.internal.fixed;

import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.FixedLayout;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.fixed.FirstLines.Line;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.io.Window;
import dev.inlay.internal.source.Cursor;
import dev.inlay.internal.source.Fault;
import dev.inlay.internal.source.Header;
import dev.inlay.internal.source.TextSource;
import dev.inlay.internal.text.Syntax;
import dev.inlay.internal.typing.Trial;
import dev.inlay.internal.typing.ValueRules;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Collections;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Works out the title lines, columns and header of fixed-width text.
public final class FixedSniffer {
  private static final Pattern ROW_COUNT = Pattern.compile("\\(\\d+ rows?( affected)?\\) *");

  private final Input input;
  private final ReadSettings settings;
  private final ValueRules rules;
  private final FirstLines start;
  private final List<Line> sample;
  private final Notes notes = new Notes();
  private List<Integer> widths;

  private FixedSniffer(Input input, ReadSettings settings, ValueRules rules, FirstLines start) {
    this.start = start;
    this.sample = start.sample;
    this.input = input;
    this.settings = settings;
    this.rules = rules;
    this.widths = settings.fixed().widths();
  }

  public static TextSource sniff(Input input, ReadSettings settings, ValueRules rules) {
    FixedLayout.Recorded recorded = settings.fixed().recorded();
    if (recorded != null && !settings.setsLines()) {
      return FixedSource.recorded(input, settings, recorded);
    }
    try (ByteSource bytes = input.open(0)) {
      return new FixedSniffer(input, settings, rules, new FirstLines(bytes, settings)).sniff(bytes);
    }
  }

  private TextSource sniff(ByteSource bytes) {

    if (sample.isEmpty()) {
      throw Failures.badData(
          input.name(),
          "there is no table, only empty or skipped lines",
          "Check the file, and --skip");
    }
    Line rule = start.takeRule();
    List<Line> above = start.above;
    boolean findsWidths = widths.isEmpty();
    Alignment below = new Alignment();
    long dataEnd =
        findsWidths || settings.delimited().skipLast() > 0
            ? scan(bytes, rule != null ? rule.next() : sample.getFirst().next(), below)
            : Long.MAX_VALUE;
    if (findsWidths) {
      widths = findWidths(below, rule);
    }
    int headerRows = Math.min(sample.size(), headerRows(rule != null, notes));
    Cursor first =
        headerRows == 0
            ? sample.getFirst().start()
            : headerRows == 1 && rule != null ? rule.next() : sample.get(headerRows - 1).next();
    Header header = header(headerRows);
    if (!above.isEmpty()) {
      notes.add(
          NoteKind.LINES_ABOVE,
          Words.count(above.size(), "line")
              + " of "
              + input.name()
              + ", starting with "
              + Words.quote(above.getFirst().text()));
    }
    if (findsWidths) {
      notes.add(
          NoteKind.ALIGNED,
          input.name() + " with widths " + widths.toString().replaceAll("[\\[\\] ]", ""));
    }
    return new FixedSource(
        input,
        settings,
        new FixedLayout(widths, settings.fixed().recorded()),
        header,
        Stream.concat(sample.stream(), Stream.ofNullable(rule))
            .map(line -> line.start().position())
            .filter(position -> position < first.position())
            .sorted()
            .toList(),
        first,
        dataEnd,
        !findsWidths && start.haveBytes(widths.stream().mapToLong(width -> width).sum()),
        notes);
  }

  /// Reads to the end, since any line may close a gap. Returns where the rows that `--skip-last`
  /// leaves out start.
  private long scan(ByteSource bytes, Cursor from, Alignment alignment) {
    int skipLast = settings.delimited().skipLast();
    LineCursor line = new LineCursor(Window.releasing(bytes));
    Deque<Map.Entry<Long, String>> lasts = new ArrayDeque<>();
    for (line.seek(from.position()); !line.atEnd(); line.dropLines()) {
      long position = line.position();
      line.advance();
      if (line.isTooLong()) {
        break;
      }
      if (line.isBlankFrom(line.start)) {
        continue;
      }
      // A count of the rows, as databases print it, is left out if nothing follows it.
      boolean waits =
          skipLast > 0
              || (line.text()[line.start] == '('
                  && ROW_COUNT.matcher(line.string(line.start, line.end)).matches());
      if (lasts.size() >= Math.max(1, skipLast)) {
        alignment.add(lasts.removeFirst().getValue());
      }
      if (waits) {
        lasts.addLast(Map.entry(position, line.string(line.start, line.end)));
      } else {
        alignment.add(line);
      }
    }
    if (skipLast == 0 && !lasts.isEmpty()) {
      notes.add(
          NoteKind.ROW_COUNT, Words.quote(lasts.getFirst().getValue()) + " of " + input.name());
    }
    long dataEnd = lasts.isEmpty() ? Long.MAX_VALUE : lasts.getFirst().getKey();
    sample.removeIf(sampled -> sampled.start().position() >= dataEnd);
    return dataEnd;
  }

  /// Dashes under the header that have gaps of their own hold each column together.
  private List<Integer> findWidths(Alignment below, @Nullable Line rule) {
    if (rule != null && rule.text().strip().contains(" ")) {
      below.add(rule.text());
    }
    List<Integer> stretches = below.widthsWith(sample.getFirst().text());
    widths = stretches;
    return headerRows(rule != null, new Notes()) == 0 || sample.size() == 1
        ? stretches
        : new Stretches(stretches, sample.stream().map(Line::text).toList(), below, rules).joined();
  }

  /// Such files often have no header and many codes, so only words are taken for one.
  private int headerRows(boolean isUnderlined, Notes doubts) {
    Integer chosen = settings.headerRows();
    if (chosen != null || isUnderlined) {
      return chosen != null ? chosen : 1;
    }
    List<List<String>> rows = new ArrayList<>();
    for (Line line : sample) {
      rows.add(Alignment.cellsOf(line.text(), widths));
    }
    List<String> first = rows.removeFirst();
    List<String> keys = Trial.keys(widths.size());
    Trial.Fit fit =
        Trial.fit(first, keys, Trial.evidenceOf(rows, keys, Syntax.OTHER_SEPARATED, rules), rules);
    boolean hasNumber = first.stream().anyMatch(cell -> cell.matches("[-+.]?\\d.*"));
    boolean areWords = fit == Trial.Fit.UNKNOWN && !FirstLines.hasDigit(sample.getFirst().text());
    if (areWords) {
      doubts.add(NoteKind.WORDS_HEADER, input.name());
    }
    return areWords || (fit == Trial.Fit.NAMES && !hasNumber) ? 1 : 0;
  }

  private Header header(int rows) {
    List<String> names = new ArrayList<>(Collections.nCopies(widths.size(), ""));
    List<Integer> toLineEnd = new ArrayList<>(widths);
    toLineEnd.set(widths.size() - 1, Integer.MAX_VALUE);
    for (Line line : sample.subList(0, rows)) {
      if (line.text().indexOf('\ufffd') >= 0) {
        throw Failures.badData(
            input.name() + ", line " + line.start().line(),
            Fault.invalidText(input),
            Fault.ENCODING_ADVICE);
      }
      List<String> cells = Alignment.cellsOf(line.text(), toLineEnd);
      for (int i = 0; i < names.size(); i++) {
        names.set(i, (names.get(i) + " " + cells.get(i)).strip());
      }
    }
    List<String> listed = ColumnNames.of(settings.typing().schema());
    if (rows == 0 && listed.size() == names.size()) {
      return new Header(listed, listed);
    }
    if (rows == 0 && settings.headerRows() == null) {
      notes.add(NoteKind.NO_HEADER, input.name());
    }
    Header header = Header.of(names, input, settings.typing());
    header.reportRenamed(notes);
    return header;
  }
}
