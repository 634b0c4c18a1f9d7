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

  static Head find(Dialect dialect, List<SampleRow> rows, ValueRules rules) {
    int first = afterNarrowBlock(rows);
    while (first < rows.size() && isAboveTable(rows, first)) {
      first++;
    }
    Head head = split(dialect, rows, first, rules);
    if (first > 0 && rows.get(first - 1).isComment() && head.isHeadedBy(rows.get(first - 1))) {
      return split(dialect, rows, first - 1, rules);
    }
    return head;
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

  /// Whether the `#` line just above the table is its header, and not a comment with a separator.
  private boolean isHeadedBy(SampleRow comment) {
    if (table.isEmpty()) {
      return comment.width() > 1;
    }
    if (comment.width() != table.getFirst().width() || comment.problem() != null) {
      return false;
    }
    Trial.Fit next = Trial.fit(table.getFirst().cells(), keys(), evidenceBelow(), rules);
    return next == Trial.Fit.DATA
        || (next == Trial.Fit.UNKNOWN
            && comment.width() > 1
            && !comment.cells().getFirst().startsWith("# "));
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
