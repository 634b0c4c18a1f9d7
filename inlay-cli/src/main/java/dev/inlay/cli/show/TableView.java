package dev.inlay.cli.show;

import dev.inlay.Column;
import dev.inlay.internal.common.TypeNames;
import dev.inlay.internal.common.Words;
import dev.inlay.query.Preview;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// Lays rows out for a terminal: under their names and types, with numbers aligned on their points.
/// What does not fit is cut, and the last line says so.
public final class TableView {
  private static final String BAR = " │ ";

  private static final String NULL = "NULL";

  /// Text is cut no shorter than this; columns are left out instead.
  private static final int NARROWEST_TEXT = 16;

  private static final int FIRST_ROW = 2;

  /// @param cells the name, the type and then the values; null for a null
  private record Strip(List<@Nullable String> cells, boolean isNumber, int leastWidth, int width) {
    int widthUnder(int cap) {
      return Math.min(width, Math.max(cap, leastWidth));
    }
  }

  private final Preview preview;
  private final Screen screen;
  private final List<Strip> strips = new ArrayList<>();

  public TableView(Preview preview, Screen screen) {
    this.preview = preview;
    this.screen = screen;
    for (int column = 0; column < Math.min(preview.columns().size(), screen.width()); column++) {
      strips.add(strip(column));
    }
  }

  private Strip strip(int index) {
    Column column = preview.columns().get(index);
    List<@Nullable String> values = new ArrayList<>();
    for (List<@Nullable String> row : preview.rows()) {
      String value = row.get(index);
      // No cell shows more than a line, and its characters may be two chars each.
      values.add(
          value == null
              ? null
              : Words.printable(value.substring(0, Math.min(value.length(), 4 * screen.width()))));
    }
    String type = TypeNames.outline(column.type());
    boolean isNumber = type.matches("(int|float|double|decimal).*");
    List<@Nullable String> cells =
        new ArrayList<>(
            List.of(Words.printable(column.name()), column.name().isEmpty() ? "" : type));
    cells.addAll(isNumber ? alignedOnPoints(values) : values);
    boolean mayBeCut = !isNumber && !type.matches("(bool|date|time).*");
    int leastWidth = mayBeCut ? 0 : widest(cells.subList(FIRST_ROW, cells.size()));
    return new Strip(cells, isNumber, leastWidth, widest(cells));
  }

  private static List<@Nullable String> alignedOnPoints(List<@Nullable String> numbers) {
    int longest = 0;
    for (String number : numbers) {
      longest = Math.max(longest, number == null ? 0 : fromPoint(number));
    }
    List<@Nullable String> aligned = new ArrayList<>();
    for (String number : numbers) {
      aligned.add(number == null ? null : number + " ".repeat(longest - fromPoint(number)));
    }
    return aligned;
  }

  private static int fromPoint(String number) {
    return number.contains(".") ? number.length() - number.indexOf('.') : 0;
  }

  private static int widest(List<@Nullable String> cells) {
    int widest = 0;
    for (String cell : cells) {
      widest = Math.max(widest, Screen.widthOf(cell == null ? NULL : cell));
    }
    return widest;
  }

  public String render() {
    return render(this::footer);
  }

  /// Lays out the rows before and after an edit, whose number says nothing.
  public String renderChanges() {
    return render(
            shown ->
                shown == preview.columns().size()
                    ? ""
                    : "no room for " + Words.count(preview.columns().size() - shown, "column"))
        .stripTrailing();
  }

  /// @param footer gives the last line for the number of columns shown
  private String render(IntFunction<String> footer) {
    int shown = strips.size();
    while (shown > 1 && totalWidth(shown, NARROWEST_TEXT) > screen.width()) {
      shown--;
    }
    int cap = screen.width();
    while (cap > NARROWEST_TEXT && totalWidth(shown, cap) > screen.width()) {
      cap--;
    }
    List<Strip> visible = strips.subList(0, shown);
    int[] widths = new int[shown];
    StringJoiner rule = new StringJoiner("─┼─");
    for (int i = 0; i < shown; i++) {
      widths[i] = visible.get(i).widthUnder(cap);
      rule.add("─".repeat(widths[i]));
    }
    StringJoiner lines = new StringJoiner("\n");
    for (int line = 0; line < FIRST_ROW + preview.rows().size(); line++) {
      lines.add(line(visible, widths, line));
      if (line == FIRST_ROW - 1) {
        lines.add(screen.dim(rule.toString()));
      }
    }
    return lines.add(screen.dim(footer.apply(shown))).toString();
  }

  private int totalWidth(int columns, int cap) {
    int total = BAR.length() * (columns - 1);
    for (Strip strip : strips.subList(0, columns)) {
      total += strip.widthUnder(cap);
    }
    return total;
  }

  private String line(List<Strip> visible, int[] widths, int line) {
    StringJoiner text = new StringJoiner(screen.dim(BAR));
    for (int i = 0; i < widths.length; i++) {
      String cell = visible.get(i).cells.get(line);
      String fitted = Screen.cut(cell == null ? NULL : cell, widths[i]);
      String gap = " ".repeat(Math.max(0, widths[i] - Screen.widthOf(fitted)));
      String styled =
          cell == null || line == 1 ? screen.dim(fitted) : line == 0 ? screen.bold(fitted) : fitted;
      text.add(visible.get(i).isNumber ? gap + styled : styled + gap);
    }
    return text.toString().stripTrailing();
  }

  private String footer(int shownColumns) {
    String footer = Words.count(preview.rowCount(), "row");
    if (preview.rows().size() < preview.rowCount()) {
      footer += ", the first " + Words.number(preview.rows().size()) + " shown";
    }
    List<String> hidden = new ArrayList<>();
    for (Column column : preview.columns().subList(shownColumns, preview.columns().size())) {
      hidden.add(Words.printable(column.name()));
    }
    return hidden.isEmpty()
        ? footer
        : footer
            + "; no room for "
            + Words.count(hidden.size(), "column")
            + ": "
            + Words.list(hidden, ", ")
            + ". --to jsonl shows them all";
  }
}
