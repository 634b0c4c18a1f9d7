package dev.inlay.internal.fixed;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.FixedLayout;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.io.Splicer;
import dev.inlay.internal.print.FixedWidthSink;
import dev.inlay.internal.source.Lines;
import dev.inlay.internal.source.RecordEditor;
import dev.inlay.internal.source.Reshape;
import dev.inlay.internal.text.Cell;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.IntPredicate;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Edits fixed-width text cell by cell. The columns keep their widths.
final class FixedEditor implements RecordEditor {
  private final FixedSource source;
  private final FixedLayout.@Nullable Recorded recorded;
  private final Reshape reshape;
  private final Splicer text;
  private final Lines lines;

  /// Those of the file, and then the added ones.
  private final List<FixedColumn> columns = new ArrayList<>();

  private final List<Boolean> quoted = new ArrayList<>();
  private final int ownColumns;
  private int lineBytes;
  private String lineEnd = "\n";

  // Of the open line. One that was laid out in bytes is held as Latin-1, a character for each.
  private long start = -1;
  private long next;
  private String line = "";
  private boolean countsBytes;
  private final List<String> cells = new ArrayList<>();

  /// @param isNumber tells it of a column's position
  FixedEditor(FixedSource source, Reshape reshape, Splicer text, IntPredicate isNumber) {
    this.source = source;
    this.recorded = source.layout().recorded();
    this.reshape = reshape;
    this.text = text;
    this.lines = new Lines(text);
    this.ownColumns = source.layout().widths().size();
    this.lineBytes = recorded == null ? 0 : recorded.lineBytes();
    int gained = 0;
    for (int width : source.layout().widths()) {
      gained -= reshape.drops(columns.size()) ? width : 0;
      quoted.add(recorded != null && recorded.quoted().get(columns.size()));
      columns.add(
          new FixedColumn(
              reshape.keys().get(columns.size()), width, isNumber.test(columns.size())));
    }
    for (Reshape.Added added : reshape.added()) {
      int gap = recorded == null ? 2 : 1;
      int width =
          gap
              + Math.max(
                  source.headerStarts().isEmpty() ? 1 : FixedColumn.lengthOf(added.name()),
                  added.width());
      gained += width + added.extraBytes();
      quoted.add(false);
      columns.add(new FixedColumn(added.name(), width, added.isNumber()));
      columns.getLast().see(" ".repeat(gap) + "x".repeat(width - gap));
    }
    lineBytes += lineBytes > 0 ? gained : 0;
  }

  @Override
  public List<Cell> open(long position) {
    read(position);
    List<Cell> values = new ArrayList<>();
    for (int column = 0; column < ownColumns; column++) {
      columns.get(column).see(cells.get(column));
      values.add(
          cells.get(column).isBlank() ? Cell.NULL : new Cell(cells.get(column).strip(), false));
    }
    return values;
  }

  private void read(long position) {
    start = position;
    next = lines.nextStart(position, Limits.RECORD_BYTES);
    String whole = text.string(start, next);
    int length =
        whole.length()
            - (whole.endsWith("\r\n") ? 2 : whole.endsWith("\n") || whole.endsWith("\r") ? 1 : 0);
    lineEnd = length < whole.length() ? whole.substring(length) : lineEnd;
    byte[] bytes = whole.substring(0, length).getBytes(UTF_8);
    countsBytes = source.countsBytes(bytes, 0, bytes.length);
    line = countsBytes ? new String(bytes, ISO_8859_1) : whole.substring(0, length);
    cells.clear();
    int at = 0;
    for (int left = FixedColumn.lengthOf(line); cells.size() < ownColumns; ) {
      int count = Math.min(left, columns.get(cells.size()).width);
      int end = cells.size() == ownColumns - 1 ? line.length() : line.offsetByCodePoints(at, count);
      cells.add(line.substring(at, end));
      left -= count;
      at = end;
    }
  }

  @Override
  public void reshapeHeader() {
    List<Long> starts = source.headerStarts();
    if (starts.isEmpty() && recorded == null && reshape.renames()) {
      throw Failures.usage(
          source.input().name() + " has no header, so its columns cannot be renamed.");
    }
    for (long position : reshape.renames() || reshape.changesRows() ? starts : List.<Long>of()) {
      read(position);
      boolean isRule = FirstLines.isRule(line);
      boolean isFirst = position == starts.getFirst();
      Map<Integer, Cell> names = new HashMap<>();
      for (int column = 0; column < ownColumns && !isRule; column++) {
        if (reshape.newName(column) != null) {
          names.put(column, isFirst ? new Cell(reshape.newName(column), false) : Cell.NULL);
        }
      }
      List<Cell> added = new ArrayList<>();
      for (Reshape.Added column : reshape.added()) {
        added.add(
            isRule
                ? new Cell("-".repeat(columns.get(ownColumns + added.size()).width - 2), false)
                : isFirst ? new Cell(column.name(), false) : Cell.NULL);
      }
      rewrite(names, added);
    }
    start = -1;
  }

  @Override
  public void rewrite(Map<Integer, Cell> changed, List<Cell> added) {
    List<String> all = new ArrayList<>(cells);
    changed.forEach((column, cell) -> all.set(column, place(column, cell)));
    added.forEach(cell -> all.add(place(all.size(), cell)));
    text.leaveOut(start, start + line.getBytes(countsBytes ? ISO_8859_1 : UTF_8).length);
    text.write(join(all));
  }

  /// Columns that were found from their alignment must keep a gap, but the last may grow.
  private String place(int column, Cell cell) {
    String value = Objects.requireNonNullElse(cell.text(), "");
    boolean isOdd = cell.text() != null && FixedWidthSink.needsQuotes(value);
    if (isOdd && recorded == null && !value.startsWith("\"")) {
      throw Failures.badData(
          "column "
              + Words.quote(
                  column < ownColumns
                      ? reshape.keys().get(column)
                      : reshape.added().get(column - ownColumns).name()),
          "fixed-width text without a schema file cannot hold " + Words.quote(value),
          "Leave out its outer spaces and controls, or use NULL");
    }
    quoted.set(column, quoted.get(column) || (isOdd && recorded != null));
    String spelled = isOdd && recorded != null ? Words.jsonString(value) : value;
    boolean isFound = source.settings().fixed().widths().isEmpty();
    int width = columns.get(column).width;
    int room =
        !isFound || column >= ownColumns
            ? width
            : column == ownColumns - 1 && reshape.added().isEmpty()
                ? Limits.RECORD_BYTES
                : width - (column == ownColumns - 1 ? 0 : 1);
    return columns
        .get(column)
        .place(
            countsBytes ? new String(spelled.getBytes(UTF_8), ISO_8859_1) : spelled, room, value);
  }

  /// A line is padded to its end if the open one is.
  private String join(List<String> all) {
    StringBuilder padded = new StringBuilder();
    int ownWidth = 0;
    for (int column = 0; column < all.size(); column++) {
      int width = columns.get(column).width;
      ownWidth += column < ownColumns ? width : 0;
      if (!reshape.drops(column)) {
        String cell =
            column == ownColumns - 1 && (all.size() > ownColumns || lineBytes > 0)
                ? withoutEnd(all.get(column))
                : all.get(column);
        padded.append(cell).repeat(" ", Math.max(0, width - FixedColumn.lengthOf(cell)));
      }
    }
    String joined =
        countsBytes ? new String(padded.toString().getBytes(ISO_8859_1), UTF_8) : padded.toString();
    if (lineBytes == 0) {
      return FixedColumn.lengthOf(line) >= ownWidth ? joined : withoutEnd(joined);
    }
    int spare = lineBytes - lineEnd.length() - joined.getBytes(UTF_8).length;
    // A longer line is still read, but no longer lets a row be found by its number.
    lineBytes = spare < 0 ? 0 : lineBytes;
    return joined + " ".repeat(Math.max(0, spare));
  }

  private static String withoutEnd(String text) {
    int end = text.length();
    while (end > 0 && text.charAt(end - 1) == ' ') {
      end--;
    }
    return text.substring(0, end);
  }

  @Override
  public void delete(boolean isFirst) {
    text.leaveOut(start, next);
  }

  @Override
  public void append(List<Cell> values, boolean isFirst) {
    text.keepUpTo(start < 0 ? source.first().position() : next);
    List<String> all = new ArrayList<>();
    values.forEach(cell -> all.add(place(all.size(), cell)));
    text.writeLine(join(all), lineEnd);
  }

  @Override
  public @Nullable FixedLayout layout(long rows) {
    List<Integer> kept =
        IntStream.range(0, columns.size())
            .filter(column -> !reshape.drops(column))
            .boxed()
            .toList();
    List<String> names =
        kept.stream()
            .map(
                column ->
                    column < ownColumns
                        ? requireNonNull(reshape.names().get(column))
                        : reshape.added().get(column - ownColumns).name())
            .toList();
    return new FixedLayout(
        kept.stream().map(column -> columns.get(column).width).toList(),
        new FixedLayout.Recorded(names, kept.stream().map(quoted::get).toList(), lineBytes, rows));
  }
}
