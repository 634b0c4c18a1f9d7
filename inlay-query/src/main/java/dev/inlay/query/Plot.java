package dev.inlay.query;

import static java.util.Objects.requireNonNull;

import dev.inlay.DataType.Scalar;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.profile.Scale;
import dev.inlay.query.Chart.Axis;
import dev.inlay.query.Chart.Kind;
import dev.inlay.query.Chart.Point;
import dev.inlay.query.Chart.Series;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A chart that is being set up. The engine puts the rows together, so only the points come back.
///
/// A column is named in any letter case, and a field by its dotted path. A list gives its items.
public final class Plot {
  private static final int USUAL_BINS = 40;
  private static final int USUAL_BARS = 20;
  private static final int USUAL_CELLS = 200;
  private static final Axis ROWS = new Axis("rows", Scalar.INT64, List.of());

  /// How the values of a bar, or of a point of a line, become one.
  public enum Aggregate {
    SUM,
    MEAN,
    MIN,
    MAX,
    COUNT;

    @Override
    public String toString() {
      return name().toLowerCase(Locale.ROOT);
    }
  }

  private final Table table;
  private @Nullable Aggregate aggregate;
  private int most;
  private boolean isExact;

  Plot(Table table) {
    this.table = table;
  }

  /// Sets how values are put together (`--agg`). By default bars are sums, and lines are means
  /// within a band from the least value to the greatest.
  public Plot aggregate(Aggregate chosen) {
    this.aggregate = chosen;
    return this;
  }

  /// Sets the most bins, bars or points along an axis. Bins have round edges, so may be fewer.
  public Plot atMost(int steps) {
    if (steps < 1 || steps > 1000) {
      throw Failures.usage("a plot has 1 to 1,000 bins, not " + steps + ".");
    }
    this.most = steps;
    this.isExact = false;
    return this;
  }

  /// The same, but a histogram of numbers gets just so many from its least to its greatest
  /// (`--bins`).
  public Plot bins(int count) {
    atMost(count).isExact = true;
    return this;
  }

  /// Counts the values of a column in bins.
  public Chart histogram(String column) {
    Plotted plotted = Plotted.of(table, List.of(column));
    Table places = plotted.table().then(plotted.place(0) + " AS x", "");
    Extent extent = Extent.of(places, "x");
    List<Point> bins = new ArrayList<>();
    if (extent.usable() > 0) {
      double[] edges = edgesOf(requireNonNull(plotted.scale(0)), extent);
      long[] counts = new long[edges.length - 1];
      for (double[] bin :
          Plotted.numbers(
              places.then(
                  Plotted.binOf("x", edges) + ", count(*)", "WHERE x IS NOT NULL GROUP BY 1"))) {
        counts[(int) bin[0]] = (long) bin[1];
      }
      for (int bin = 0; bin < counts.length; bin++) {
        double count = (double) counts[bin];
        bins.add(new Point(edges[bin], edges[bin + 1], count, count, count, counts[bin]));
      }
    }
    return plotted.remarkOn(
        new Chart(
            Kind.HISTOGRAM,
            "Histogram of " + column,
            plotted.axis(0),
            ROWS,
            List.of(new Series(column, bins)),
            extent.rows(),
            extent.remarks()));
  }

  private double[] edgesOf(Scale scale, Extent extent) {
    if (!isExact || !scale.isNumeric() || extent.min() == extent.max()) {
      return scale.edges(extent.min(), extent.max(), most > 0 ? most : USUAL_BINS);
    }
    BigDecimal min = BigDecimal.valueOf(extent.min());
    BigDecimal range = BigDecimal.valueOf(extent.max()).subtract(min);
    return IntStream.rangeClosed(0, most)
        .mapToDouble(
            edge ->
                range
                    .multiply(BigDecimal.valueOf(edge))
                    .divide(BigDecimal.valueOf(most), MathContext.DECIMAL128)
                    .add(min)
                    .doubleValue())
        .distinct()
        .toArray();
  }

  /// Counts the rows of each value of a column.
  public Chart bars(String labels) {
    if (aggregate != null && aggregate != Aggregate.COUNT) {
      throw Failures.usage("the " + aggregate + " of which column? Name it after the labels.");
    }
    return new BarChart(
            Plotted.of(table, List.of(labels)), Aggregate.COUNT, most > 0 ? most : USUAL_BARS)
        .chart();
  }

  /// Puts together the values of one column for each of another's.
  public Chart bars(String labels, String values) {
    return new BarChart(
            Plotted.of(table, List.of(labels, values)),
            aggregate != null ? aggregate : Aggregate.SUM,
            most > 0 ? most : USUAL_BARS)
        .chart();
  }

  /// Draws columns along another. A column alone is drawn along the rows, or if it holds dates or
  /// times, is counted along itself.
  public Chart lines(String x, String... ys) {
    List<String> names = Stream.concat(Stream.of(x), Stream.of(ys)).toList();
    Plotted plotted = Plotted.of(table, names);
    return plotted.remarkOn(LineChart.of(plotted, aggregate, most).chart());
  }

  /// Draws one column against another, with a point for each cell of a grid that has any rows.
  public Chart scatter(String x, String y) {
    Plotted plotted = Plotted.of(table, List.of(x, y));
    Table places =
        plotted.table().then(plotted.place(0) + " AS x, " + plotted.place(1) + " AS y", "");
    double[] found =
        Plotted.numbers(
                places.then(
                    Extent.aggregates("x", "y IS NOT NULL")
                        + ", "
                        + Extent.aggregates("y", "x IS NOT NULL"),
                    ""))
            .getFirst();
    Extent across = Extent.at(found, 0);
    Extent up = Extent.at(found, Extent.FIGURES);
    List<Point> points = new ArrayList<>();
    int cells = most > 0 ? most : USUAL_CELLS;
    String grouping =
        "WHERE x IS NOT NULL AND y IS NOT NULL GROUP BY "
            + across.cellOf("x", cells)
            + ", "
            + up.cellOf("y", cells)
            + " ORDER BY 1, 2";
    for (double[] cell : Plotted.numbers(places.then("avg(x), avg(y), count(*)", grouping))) {
      points.add(
          Point.at(
              Math.clamp(cell[0], across.min(), across.max()),
              Math.clamp(cell[1], up.min(), up.max()),
              (long) cell[2]));
    }
    return plotted.remarkOn(
        new Chart(
            Kind.SCATTER,
            y + " against " + x,
            plotted.axis(0),
            plotted.axis(1),
            List.of(new Series(y, points)),
            across.rows(),
            across.remarks()));
  }
}
