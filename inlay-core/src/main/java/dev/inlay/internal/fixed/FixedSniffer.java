package dev.inlay.internal.fixed;

import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.FixedLayout;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.io.Window;
import dev.inlay.internal.source.Cursor;
import dev.inlay.internal.source.Fault;
import dev.inlay.internal.source.Header;
import dev.inlay.internal.source.Lines;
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
import java.util.Objects;
import java.util.regex.Pattern;

/// Works out the title lines, columns and header of fixed-width text.
public final class FixedSniffer {
  private static final int SAMPLE_LINES = 150;
  private static final int MOST_TITLE_LINES = 10;
  private static final int LONGEST_SAMPLED = 1 << 20;
  private static final Pattern RULE = Pattern.compile(" *[-=_]{2}[-=_+ ]*");

  private record Line(Cursor start, Cursor next, String text, boolean followsBlank) {}

  private final Input input;
  private final ReadSettings settings;
  private final ValueRules rules;
  private final List<Line> sample = new ArrayList<>();
  private final List<Line> above = new ArrayList<>();
  private List<Integer> widths;

  private FixedSniffer(Input input, ReadSettings settings, ValueRules rules) {
    this.input = input;
    this.settings = settings;
    this.rules = rules;
    this.widths = settings.fixed().widths();
  }

  public static TextSource sniff(Input input, ReadSettings settings, ValueRules rules) {
    FixedLayout.Recorded recorded = settings.fixed().recorded();
    boolean isLaidOutAnew =
        settings.headerRows() != null
            || settings.delimited().skip() != null
            || settings.delimited().skipLast() > 0;
    if (recorded != null && !isLaidOutAnew) {
      return FixedSource.recorded(input, settings, recorded);
    }
    try (ByteSource bytes = input.open(0)) {
      return new FixedSniffer(input, settings, rules).sniff(bytes);
    }
  }

  private TextSource sniff(ByteSource bytes) {
    takeSample(new Lines(bytes));
    if (settings.delimited().skip() == null) {
      passTitle();
    }
    if (sample.isEmpty()) {
      throw Failures.badData(
          input.name(),
          "there is no table, only empty or skipped lines",
          "Check the file, and --skip");
    }
    Line rule =
        sample.size() > 1 && RULE.matcher(sample.get(1).text).matches() ? sample.remove(1) : null;
    boolean findsWidths = widths.isEmpty();
    Alignment below = new Alignment();
    long dataEnd =
        findsWidths || settings.delimited().skipLast() > 0
            ? scan(bytes, rule != null ? rule.next : sample.getFirst().next, below)
            : Long.MAX_VALUE;
    if (findsWidths) {
      widths = findWidths(below, rule != null);
    }
    int headerRows = Math.min(sample.size(), headerRows(rule != null));
    Cursor first =
        headerRows == 0
            ? sample.getFirst().start
            : headerRows == 1 && rule != null ? rule.next : sample.get(headerRows - 1).next;
    Notes notes = new Notes();
    Header header = header(headerRows, notes);
    if (!above.isEmpty()) {
      notes.add(
          NoteKind.LINES_ABOVE,
          Words.count(above.size(), "line")
              + " of "
              + input.name()
              + ", starting with "
              + Words.quote(above.getFirst().text));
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
        first,
        dataEnd,
        notes);
  }

  private void takeSample(Lines lines) {
    Cursor at = Cursor.START;
    int skip = Objects.requireNonNullElse(settings.delimited().skip(), 0);
    boolean followsBlank = false;
    for (; sample.size() < SAMPLE_LINES && lines.byteAt(at.position()) >= 0; at = lines.next(at)) {
      String text = at.line() <= skip ? "" : lines.text(at.position(), LONGEST_SAMPLED);
      if (settings.delimited().skip() == null
          && sample.isEmpty()
          && (text.startsWith("# ") || text.startsWith("##") || text.equals("#"))) {
        above.add(new Line(at, at, text, false));
      } else if (!text.isBlank()) {
        sample.add(new Line(at, lines.next(at), text, followsBlank));
      }
      followsBlank = text.isBlank();
    }
  }

  /// A title has no gap of its own, and is set off by a blank line or does not keep to the columns.
  private void passTitle() {
    int first = 0;
    while (first < Math.min(MOST_TITLE_LINES, sample.size())
        && (!sample.get(first).text.strip().contains("  ")
            || RULE.matcher(sample.get(first).text).matches())) {
      first++;
    }
    first = Math.clamp(sample.size() - 2, 0, first);
    while (first > 0 && belongsToTable(first - 1)) {
      first--;
    }
    above.addAll(sample.subList(0, first));
    sample.subList(0, first).clear();
  }

  private boolean belongsToTable(int index) {
    String line = sample.get(index).text;
    if (RULE.matcher(line).matches()) {
      return index > 0 && belongsToTable(index - 1);
    }
    Line next = sample.get(index + 1);
    if (next.followsBlank || !widths.isEmpty()) {
      return !next.followsBlank || line.length() == next.text.length();
    }
    Alignment rest = new Alignment();
    for (Line later : sample.subList(index + 1, sample.size())) {
      if (!RULE.matcher(later.text).matches()) {
        rest.add(later.text);
      }
    }
    List<Integer> columns = rest.widths();
    int filled = columns.size() - Collections.frequency(Alignment.cellsOf(line, columns), "");
    return filled >= Math.min(2, columns.size()) && !closesWideGap(line, rest);
  }

  /// Whether a line runs through a gap of two or more places without ending a word in it.
  private static boolean closesWideGap(String line, Alignment rest) {
    int end = 0;
    List<Integer> columns = rest.widths();
    for (int width : columns.subList(0, columns.size() - 1)) {
      end += width;
      if (end >= 2
          && end < line.length()
          && rest.isBlank(end - 2, end)
          && line.charAt(end - 1) != ' '
          && line.charAt(end) != ' ') {
        return true;
      }
    }
    return false;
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
      if (skipLast == 0) {
        alignment.add(line);
      } else if (!line.isBlankFrom(line.start)) {
        lasts.addLast(Map.entry(position, line.string(line.start, line.end)));
      }
      if (lasts.size() > skipLast) {
        alignment.add(lasts.removeFirst().getValue());
      }
    }
    long dataEnd = lasts.isEmpty() ? Long.MAX_VALUE : lasts.getFirst().getKey();
    sample.removeIf(sampled -> sampled.start.position() >= dataEnd);
    return dataEnd;
  }

  /// Under a header, one space does not part a name that has no values from its neighbour, nor
  /// values that have no name.
  private List<Integer> findWidths(Alignment below, boolean isUnderlined) {
    String first = sample.getFirst().text;
    List<Integer> stretches = below.widthsWith(first);
    widths = stretches;
    if (headerRows(isUnderlined) == 0 || sample.size() == 1) {
      return stretches;
    }
    List<String> names = Alignment.cellsOf(first, stretches);
    Alignment header = Alignment.of(List.of(first));
    List<Integer> joined = new ArrayList<>();
    boolean isNamed = false;
    for (int i = 0, start = 0; i < stretches.size(); start += stretches.get(i++)) {
      boolean continuesName =
          i > 0
              && below.isBlank(start, start + stretches.get(i))
              && !header.isBlank(start - 2, start);
      boolean continuesValue =
          i > 0 && (names.get(i).isEmpty() || !isNamed) && !below.isBlank(start - 2, start);
      boolean continues = continuesName || continuesValue;
      joined.add(stretches.get(i) + (continues ? joined.removeLast() : 0));
      isNamed = (continues && isNamed) || !names.get(i).isEmpty();
    }
    return joined;
  }

  /// Such files often have no header and many codes, so only words are taken for one.
  private int headerRows(boolean isUnderlined) {
    Integer chosen = settings.headerRows();
    if (chosen != null || isUnderlined) {
      return chosen != null ? chosen : 1;
    }
    List<List<String>> rows = new ArrayList<>();
    for (Line line : sample) {
      rows.add(Alignment.cellsOf(line.text, widths));
    }
    List<String> first = rows.removeFirst();
    List<String> keys = Trial.keys(widths.size());
    Trial.Fit fit =
        Trial.fit(first, keys, Trial.evidenceOf(rows, keys, Syntax.OTHER_SEPARATED, rules), rules);
    boolean hasNumber = first.stream().anyMatch(cell -> cell.matches("[-+.]?\\d.*"));
    boolean areWords = sample.getFirst().text.chars().noneMatch(Character::isDigit);
    return (fit == Trial.Fit.NAMES && !hasNumber) || (fit == Trial.Fit.UNKNOWN && areWords) ? 1 : 0;
  }

  private Header header(int rows, Notes notes) {
    List<String> names = new ArrayList<>(Collections.nCopies(widths.size(), ""));
    List<Integer> toLineEnd = new ArrayList<>(widths);
    toLineEnd.set(widths.size() - 1, Integer.MAX_VALUE);
    for (Line line : sample.subList(0, rows)) {
      if (line.text.indexOf('\ufffd') >= 0) {
        throw Failures.badData(
            input.name() + ", line " + line.start.line(),
            Fault.invalidText(input),
            Fault.ENCODING_ADVICE);
      }
      List<String> cells = Alignment.cellsOf(line.text, toLineEnd);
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
