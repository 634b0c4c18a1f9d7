package dev.inlay.query;

import dev.inlay.internal.common.Words;
import java.util.List;

/// What a first pass shows of the places along an axis.
///
/// @param usable the rows that have a place
record Extent(long rows, long usable, double min, double max) {
  static final int FIGURES = 4;

  static Extent of(Table places, String column) {
    return at(Plotted.numbers(places.then(aggregates(column, "true"), "")).getFirst(), 0);
  }

  static String aggregates(String column, String condition) {
    String filtered = "(" + column + ") FILTER (" + condition + ")";
    return "count(*), count" + filtered + ", min" + filtered + ", max" + filtered;
  }

  /// @param first where the figures of [#aggregates] start
  static Extent at(double[] figures, int first) {
    return new Extent(
        (long) figures[first], (long) figures[first + 1], figures[first + 2], figures[first + 3]);
  }

  /// Returns the SQL for which of so many equal cells a place is in. Halves cannot overflow.
  String cellOf(String place, int cells) {
    double half = max / 2 - min / 2;
    return half > 0
        ? "floor(("
            + place
            + " / 2 - "
            + Plotted.literal(min / 2)
            + ") / "
            + Plotted.literal(half)
            + " * "
            + cells
            + ")"
        : "sign(" + place + ")";
  }

  List<String> remarks() {
    return usable == rows
        ? List.of()
        : List.of(
            "Left out: " + Words.count(rows - usable, "row") + " with null, NaN or infinity.");
  }
}
