package dev.inlay.internal.csv;

import dev.inlay.internal.typing.Evidence;
import dev.inlay.internal.typing.Trial;
import dev.inlay.internal.typing.ValueRules;
import java.util.List;

/// Decides whether the first row of a table holds names.
final class HeaderRule {
  private static final int EARLIEST_YEAR = 1500;
  private static final int LATEST_YEAR = 2200;

  private HeaderRule() {}

  /// Goes by the sampled rows, which need no typing under a row of words.
  static boolean isHeader(Head head) {
    return Trial.areAllText(head.table().getFirst().cells(), head.rules())
        || isHeader(head, head.keys(), head.evidenceBelow());
  }

  /// @param keys the key in `below` of each cell's column
  static boolean isHeader(Head head, List<String> keys, Evidence below) {
    return isSurelyHeader(head, keys, below)
        || Trial.fit(head.table().getFirst().cells(), keys, below, head.rules())
            == Trial.Fit.UNKNOWN;
  }

  /// Whether the first row holds names, whatever the columns that `below` lacks may hold.
  static boolean isSurelyHeader(Head head, List<String> keys, Evidence below) {
    SampleRow first = head.table().getFirst();
    ValueRules rules = head.rules();
    boolean startsRun = head.table().size() > 1 && head.table().get(1).isComment();
    List<String> cells = first.cells();
    return (first.isComment() && !startsRun)
        || Trial.areAllText(cells, rules)
        || Trial.fit(cells, keys, below, rules) == Trial.Fit.NAMES
        || (cells.getFirst().isBlank() && Trial.isFull(below, keys.getFirst()))
        || hasAscendingYears(cells, rules);
  }

  /// Whether a header has a number for a name without being plainly a header.
  static boolean isDoubtful(List<String> cells, ValueRules rules) {
    return hasNumber(cells, rules)
        && !cells.getFirst().isBlank()
        && !hasAscendingYears(cells, rules);
  }

  /// Whether the header looks like headings that span columns, above a row of the real names.
  static boolean hasSecondRow(Head head) {
    List<SampleRow> rows = head.table();
    int filled = 0;
    for (int i = 1; rows.size() > 2 && i < Math.min(head.width(), rows.get(1).width()); i++) {
      if (rows.get(0).cells().get(i).isBlank() && !rows.get(1).cells().get(i).isBlank()) {
        filled++;
      }
    }
    return filled > 0 && !hasNumber(rows.get(1).cells(), head.rules());
  }

  private static boolean hasNumber(List<String> cells, ValueRules rules) {
    for (String cell : cells) {
      if (Trial.isNumber(cell.strip(), rules) || (cell.startsWith("0") && cell.matches("\\d+"))) {
        return true;
      }
    }
    return false;
  }

  private static boolean hasAscendingYears(List<String> cells, ValueRules rules) {
    int years = 0;
    int last = EARLIEST_YEAR - 1;
    for (String cell : cells) {
      String name = cell.strip();
      if (Trial.isNumber(name, rules)) {
        int year = name.matches("\\d{4}") ? Integer.parseInt(name) : 0;
        if (year <= last || year > LATEST_YEAR) {
          return false;
        }
        last = year;
        years++;
      }
    }
    return years >= 2;
  }
}
