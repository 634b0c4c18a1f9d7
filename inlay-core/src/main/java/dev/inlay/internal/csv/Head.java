package dev.inlay.internal.csv;

import dev.inlay.internal.text.Syntax;
import dev.inlay.internal.typing.Evidence;
import dev.inlay.internal.typing.Trial;
import dev.inlay.internal.typing.ValueRules;
import java.util.ArrayList;
import java.util.List;

/// The start of a file under one delimiter: the lines above the table, and the table's first rows.
///
/// @param above the rows skipped, empty ones too
/// @param table the first row of the table, and those after it that are not empty
record Head(Dialect dialect, List<SampleRow> above, List<SampleRow> table, ValueRules rules) {
  private static final int MOST_TITLE_LINES = 50;

  /// Takes the rows as the table, but for empty ones.
  static Head withoutTitle(Dialect dialect, List<SampleRow> rows, ValueRules rules) {
    return split(dialect, rows, 0, rules);
  }

  /// @param firstRowIsSet whether an option says what the first row is
  static Head find(Dialect dialect, List<SampleRow> rows, ValueRules rules, boolean firstRowIsSet) {
    int first = afterNarrowBlock(rows);
    while (first < rows.size() && isAboveTable(rows, first)) {
      first++;
    }
    Head head = split(dialect, rows, first, rules);
    return split(dialect, rows, first - head.rowsToTakeBack(firstRowIsSet), rules);
  }

  /// Returns how many of the rows just above the table are part of it after all.
  private int rowsToTakeBack(boolean firstRowIsSet) {
    if (above.isEmpty() || above.getLast().isEmpty()) {
      return 0;
    }
    SampleRow last = above.getLast();
    Evidence below = table.isEmpty() ? Evidence.none(rules) : evidenceBelow();
    Trial.Fit next =
        table.isEmpty()
            ? Trial.Fit.DATA
            : Trial.fit(table.getFirst().cells(), keys(), below, rules);
    int width = table.isEmpty() ? last.width() : width();
    int taken = 0;
    for (SampleRow row : above.reversed()) {
      boolean fitsBelow =
          next == Trial.Fit.DATA && Trial.fit(row.cells(), keys(), below, rules) == Trial.Fit.DATA;
      boolean belongs =
          row.isComment()
              ? next == Trial.Fit.DATA && !isProse(row.cells().getFirst())
              : firstRowIsSet || fitsBelow;
      if (row.isEmpty() || row.width() != width || width < 2 || !belongs) {
        break;
      }
      taken++;
    }
    // A last `#` line with the table's width is its header, unless it is a comment with a
    // separator.
    boolean heads =
        next == Trial.Fit.DATA
            ? !table.isEmpty()
            : next == Trial.Fit.UNKNOWN && width > 1 && !isProse(last.cells().getFirst());
    return taken == 0
            && last.isComment()
            && last.width() == width
            && last.problem() == null
            && heads
        ? 1
        : taken;
  }

  /// Whether a `#` line is plainly a comment, and not a row like `#1001,5.5`.
  static boolean isProse(String line) {
    return line.startsWith("# ") || line.startsWith("##");
  }

  private static Head split(Dialect dialect, List<SampleRow> rows, int first, ValueRules rules) {
    while (first < rows.size() && rows.get(first).isEmpty()) {
      first++;
    }
    List<SampleRow> table = new ArrayList<>();
    for (SampleRow row : rows.subList(first, rows.size())) {
      if (!row.isEmpty()) {
        table.add(row);
      }
    }
    return new Head(dialect, rows.subList(0, first), table, rules);
  }

  private static boolean isAboveTable(List<SampleRow> rows, int index) {
    SampleRow row = rows.get(index);
    if (row.isEmpty() || row.isComment()) {
      return true;
    }
    if (row.filledWidth() > 1) {
      return false;
    }
    int wide = 0;
    int narrow = 0;
    for (SampleRow later : rows.subList(index + 1, rows.size())) {
      wide += later.filledWidth() > 1 ? 1 : 0;
      narrow += wide > 0 && later.width() == 1 && !later.isEmpty() ? 1 : 0;
    }
    return index < MOST_TITLE_LINES && wide > 2 * narrow;
  }

  /// Returns the row after lines that are narrower than the table and set off by an empty line.
  private static int afterNarrowBlock(List<SampleRow> rows) {
    int after = 0;
    int widest = 0;
    int widestFilled = 0;
    for (int i = 0; i + 1 < rows.size() && i <= MOST_TITLE_LINES; i++) {
      SampleRow row = rows.get(i);
      SampleRow next = rows.get(i + 1);
      if (row.isEmpty()) {
        // A spreadsheet pads titles and the empty line alike to the width of the table.
        int blockWidth = row.width() > 1 ? widestFilled : widest;
        boolean startsTable =
            i + 2 >= rows.size() ? widestFilled == 1 : rows.get(i + 2).width() > blockWidth;
        after = widest > 0 && blockWidth < next.filledWidth() && startsTable ? i + 1 : after;
      } else if (!row.isComment()) {
        widest = Math.max(widest, row.width());
        widestFilled = Math.max(widestFilled, row.filledWidth());
      }
    }
    return after;
  }

  int width() {
    return table.isEmpty() ? 0 : table.getFirst().width();
  }

  Syntax syntax() {
    boolean commas = dialect.delimiter() == ',' || dialect.delimiter() == Dialect.NO_DELIMITER;
    return commas ? Syntax.COMMA_SEPARATED : Syntax.OTHER_SEPARATED;
  }

  /// The keys of the columns in [#evidenceBelow].
  List<String> keys() {
    return Trial.keys(width());
  }

  /// Types the sampled rows below the first.
  Evidence evidenceBelow() {
    List<List<String>> below = new ArrayList<>();
    for (SampleRow row : table.subList(1, table.size())) {
      below.add(row.cells());
    }
    return Trial.evidenceOf(below, keys(), syntax(), rules);
  }
}
