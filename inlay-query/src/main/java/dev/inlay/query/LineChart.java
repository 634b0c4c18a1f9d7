package dev.inlay.query;

import dev.inlay.DataType.Scalar;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.profile.Scale;
import dev.inlay.query.Chart.Axis;
import dev.inlay.query.Chart.Point;
import dev.inlay.query.Plot.Aggregate;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Objects;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// Lines along one column, with a point for each of its values or, where those are many, for each
/// round stretch of them.
///
/// @param rows has the column `x`, and `y0`, `y1` and so on for the names
record LineChart(
    Table rows, Axis x, List<String> names, Aggregate aggregate, boolean hasBands, int most) {
  private static final int USUAL_POINTS = 500;

  /// Sums and counts need stretches that are long enough to even out.
  private static final int USUAL_PERIODS = 120;

  private static final int MOST_SINGLE_POINTS = 2000;

  /// The figures of a line in each row of the result.
  private static final int FIGURES = 4;

  /// @param most 0 to choose
  static LineChart of(Plotted plotted, @Nullable Aggregate chosen, int most) {
    Scale scale = plotted.scale(0);
    boolean isAlone = plotted.columns().size() == 1;
    boolean counts = isAlone && (scale == null || !scale.isNumeric() || chosen == Aggregate.COUNT);
    Aggregate aggregate = counts ? Aggregate.COUNT : chosen != null ? chosen : Aggregate.MEAN;
    StringJoiner select = new StringJoiner(", ");
    List<String> names = new ArrayList<>();
    boolean isAlongRows = isAlone && !counts;
    select.add(
        (isAlongRows ? "row_number() OVER ()" : scale == null ? "c0" : plotted.place(0)) + " AS x");
    for (int column = isAlone ? 0 : 1; column < plotted.columns().size(); column++) {
      select.add(
          (aggregate == Aggregate.COUNT
                  ? "CASE WHEN c" + column + " IS NOT NULL THEN 1 END"
                  : numberOf(plotted, column))
              + " AS y"
              + names.size());
      names.add(counts ? "rows" : plotted.name(column));
    }
    return new LineChart(
        plotted.table().then(select.toString(), ""),
        isAlongRows ? new Axis("row", Scalar.INT64, List.of()) : plotted.axis(0),
        names,
        aggregate,
        chosen == null && !counts,
        most);
  }

  static String numberOf(Plotted plotted, int column) {
    Scale scale = plotted.scale(column);
    if (scale != null && !scale.isNumeric()) {
      throw Failures.usage(
          Words.quote(plotted.name(column))
              + " holds dates or times, where numbers are needed. Name it first, for the x axis.");
    }
    return plotted.place(column);
  }

  static double finite(double figure, String name) {
    if (!Double.isFinite(figure)) {
      throw Failures.badData(
          Words.printable(name),
          "the values add up to more than a double holds",
          "Leave the largest out with --where");
    }
    return figure;
  }

  Chart chart() {
    StringJoiner figures = new StringJoiner(", ", ", ", "");
    StringJoiner anyValue = new StringJoiner(" OR ", "(", ")");
    for (int line = 0; line < names.size(); line++) {
      String values = "(y" + line + ")";
      figures.add(
          aggregate + values + "::DOUBLE, min" + values + ", max" + values + ", count" + values);
      anyValue.add(values + " IS NOT NULL");
    }
    Scale scale = Scale.of(x.type());
    String place = scale == null ? "CASE WHEN x IS NOT NULL THEN 0 END" : "x";
    double[] found =
        Plotted.numbers(
                rows.then(
                    Extent.aggregates(place, anyValue.toString()) + ", approx_count_distinct(x)",
                    ""))
            .getFirst();
    Extent extent = Extent.at(found, 0);
    boolean areFew =
        found[Extent.FIGURES]
            <= (most > 0
                ? most
                : aggregate == Aggregate.COUNT && scale != null
                    ? USUAL_PERIODS
                    : MOST_SINGLE_POINTS);
    Table usable = rows.where("x IS NOT NULL AND " + anyValue);
    if (scale == null) {
      return alongText(usable, figures.toString(), extent, areFew);
    }
    // Counts over time need their empty periods too.
    boolean needsPeriods =
        aggregate == Aggregate.COUNT && !scale.isNumeric() && extent.min() < extent.max();
    if ((areFew && !needsPeriods) || extent.usable() == 0) {
      return chartOf(
          Plotted.numbers(usable.then("x" + figures, "GROUP BY x ORDER BY x")), x, extent, "");
    }
    return inStretches(usable, figures.toString(), extent, scale);
  }

  private Chart alongText(Table usable, String figures, Extent extent, boolean areFew) {
    if (!areFew) {
      throw Failures.usage(
          Words.quote(x.title())
              + " is text with too many values for a line. `inlay plot bar` shows the commonest,"
              + " and --type gives text another type.");
    }
    List<String> labels = new ArrayList<>();
    List<double[]> points = new ArrayList<>();
    for (List<@Nullable String> cells :
        usable.then("x" + figures, "GROUP BY x ORDER BY x").preview(Integer.MAX_VALUE).rows()) {
      double[] point = new double[cells.size()];
      Arrays.setAll(
          point,
          i -> i == 0 ? labels.size() : Double.parseDouble(Objects.toString(cells.get(i), "NaN")));
      points.add(point);
      labels.add(BarChart.labelOf(cells.getFirst()));
    }
    return chartOf(points, new Axis(x.title(), Scalar.STRING, labels), extent, "");
  }

  /// A stretch without rows has a sum and a count of 0, but no mean.
  private Chart inStretches(Table usable, String figures, Extent extent, Scale scale) {
    boolean adds = aggregate == Aggregate.SUM || aggregate == Aggregate.COUNT;
    double[] edges =
        scale.edges(
            extent.min(), extent.max(), most > 0 ? most : adds ? USUAL_PERIODS : USUAL_POINTS);
    String bin = Plotted.binOf("x", edges);
    List<double[]> points =
        Plotted.numbers(
            usable.then(
                (adds ? bin : "avg(x)") + figures,
                "GROUP BY " + (adds ? "1" : bin) + " ORDER BY 1"));
    if (adds) {
      double[][] filled = new double[edges.length - 1][1 + FIGURES * names.size()];
      points.forEach(point -> filled[(int) point[0]] = point);
      for (int i = 0; i < filled.length; i++) {
        filled[i][0] = edges[i];
      }
      points = List.of(filled);
    }
    return chartOf(points, x, extent, " per " + scale.spellStep(edges[0], edges[1]));
  }

  /// @param per says how long a stretch is, or is empty
  private Chart chartOf(List<double[]> found, Axis axis, Extent extent, String per) {
    List<Chart.Series> series = new ArrayList<>();
    boolean hasRanges = false;
    for (String name : names) {
      int at = 1 + FIGURES * series.size();
      List<Point> points = new ArrayList<>();
      for (double[] row : found) {
        if (!Double.isNaN(row[at])) {
          finite(row[at], name);
          long count = (long) row[at + 3];
          points.add(
              hasBands
                  ? new Point(row[0], row[0], row[at], row[at + 1], row[at + 2], count)
                  : Point.at(row[0], row[at], count));
          hasRanges |= points.getLast().low() < points.getLast().high();
        }
      }
      series.add(new Chart.Series(name, points));
    }
    List<String> remarks = new ArrayList<>(extent.remarks());
    if (!per.isEmpty() && (aggregate == Aggregate.SUM || aggregate == Aggregate.COUNT)) {
      remarks.add("The data may fill only part of the first and the last stretch.");
    }
    if (hasRanges) {
      remarks.add(
          "The line is the mean, and the band reaches from the least value to the greatest; --agg"
              + " mean leaves it out.");
    }
    boolean isPlain =
        names.equals(List.of("rows"))
            || (aggregate != Aggregate.COUNT && found.size() == extent.usable());
    String what = (isPlain ? "" : aggregate + " of ") + String.join(", ", names);
    return new Chart(
        Chart.Kind.LINE,
        what + " over " + x.title(),
        axis,
        new Axis(
            what + per, aggregate == Aggregate.COUNT ? Scalar.INT64 : Scalar.DOUBLE, List.of()),
        series,
        extent.rows(),
        remarks);
  }
}
