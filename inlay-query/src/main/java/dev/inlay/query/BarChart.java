package dev.inlay.query;

import static java.util.Objects.requireNonNull;

import dev.inlay.DataType.Scalar;
import dev.inlay.internal.common.Words;
import dev.inlay.query.Chart.Axis;
import dev.inlay.query.Chart.Point;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A bar for each value of the first column: of its rows, or of the second column's values.
record BarChart(Plotted plotted, Plot.Aggregate aggregate, int most) {
  private static final int LONGEST_LABEL = 200;

  Chart chart() {
    boolean hasValues = plotted.columns().size() > 1;
    String value =
        !hasValues
            ? "1"
            : aggregate == Plot.Aggregate.COUNT ? "c1" : LineChart.numberOf(plotted, 1);
    Table rows = plotted.table().then("c0, " + value + " AS y", "");
    double[] counts = Plotted.numbers(rows.then("count(*), count(y)", "")).getFirst();
    Extent all = new Extent((long) counts[0], (long) counts[1], 0, 0);
    Table usable = rows.where("y IS NOT NULL");
    Table largest =
        usable
            .then("c0, " + aggregate + "(y)::DOUBLE AS y, count(*) AS n", "GROUP BY c0")
            .sort("abs(y) DESC", "c0")
            .slice(0, most);
    List<List<@Nullable String>> bars = cellsOf(largest);
    long shown = bars.stream().mapToLong(BarChart::rowsOf).sum();
    boolean areRows = hasValues && aggregate != Plot.Aggregate.COUNT && bars.size() == shown;
    if (shown == all.usable() && areRows) {
      // Such a table has been put together already, and its order is meant.
      bars = cellsOf(usable.then("c0, y, 1 AS n", ""));
    } else if (shown == all.usable() && plotted.scale(0) != null) {
      bars = cellsOf(largest.sort("c0"));
    }
    List<String> remarks = new ArrayList<>(all.remarks());
    if (shown < all.usable()) {
      remarks.add(
          "The "
              + bars.size()
              + " largest are shown. The others have "
              + Words.count(all.usable() - shown, "row")
              + ".");
    }
    String what =
        !hasValues ? "rows" : areRows ? plotted.name(1) : aggregate + " of " + plotted.name(1);
    List<String> labels = new ArrayList<>();
    List<Point> points = new ArrayList<>();
    for (List<@Nullable String> bar : bars) {
      points.add(
          Point.at(
              labels.size(),
              LineChart.finite(Double.parseDouble(requireNonNull(bar.get(1))), what),
              rowsOf(bar)));
      labels.add(labelOf(bar.getFirst()));
    }
    return plotted.remarkOn(
        new Chart(
            Chart.Kind.BAR,
            what + " by " + plotted.name(0),
            new Axis(plotted.name(0), Scalar.STRING, labels),
            new Axis(
                what, aggregate == Plot.Aggregate.COUNT ? Scalar.INT64 : Scalar.DOUBLE, List.of()),
            List.of(new Chart.Series(what, points)),
            all.rows(),
            remarks));
  }

  private List<List<@Nullable String>> cellsOf(Table bars) {
    return bars.preview(most).rows();
  }

  private static long rowsOf(List<@Nullable String> bar) {
    return Long.parseLong(requireNonNull(bar.get(2)));
  }

  /// Text that could be taken for a null, or not be seen, gets quotes.
  static String labelOf(@Nullable String value) {
    if (value == null) {
      return "NULL";
    }
    return value.isBlank()
            || value.equals("NULL")
            || !value.equals(value.strip())
            || value.length() > LONGEST_LABEL
        ? Words.quote(value)
        : value;
  }
}
