package dev.inlay.cli.show;

import dev.inlay.internal.common.Words;
import dev.inlay.internal.profile.Scale;
import dev.inlay.query.Chart;
import dev.inlay.query.Chart.Point;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;

/// Lines or scattered points between axes, in Braille dots. Each series has a panel and a y axis of
/// its own, since without colour nothing else would tell them apart.
record DotPlot(Chart chart, Screen screen) {
  private static final int LINES_ALONE = 16;
  private static final int LINES_AMONG_OTHERS = 9;

  /// The places along an axis that get a label. The first and the last are its ends.
  private record Ticks(double[] places, List<String> labels) {
    static Ticks of(Chart.Axis axis, DoubleSummaryStatistics extent, int mostSteps) {
      Scale scale = Scale.of(axis.type());
      if (scale == null) {
        int last = axis.categories().size() - 1;
        double[] places =
            IntStream.rangeClosed(0, mostSteps)
                .map(step -> last * step / mostSteps)
                .distinct()
                .asDoubleStream()
                .toArray();
        return new Ticks(
            places,
            DoubleStream.of(places)
                .mapToObj(
                    place -> Screen.cut(Words.printable(axis.categories().get((int) place)), 20))
                .toList());
      }
      double[] places =
          scale.edges(
              extent.getMin(),
              Math.max(extent.getMin(), scale.lastBefore(extent.getMax())),
              mostSteps);
      return new Ticks(places, DoubleStream.of(places).mapToObj(scale::spell).toList());
    }

    /// Returns which of so many dots a place falls on.
    int dotOf(double place, int dots) {
      double range = places[places.length - 1] / 2 - places[0] / 2;
      return range > 0
          ? Math.clamp(Math.round((place / 2 - places[0] / 2) / range * (dots - 1)), 0, dots - 1)
          : dots / 2;
    }
  }

  List<String> lines() {
    List<Chart.Series> drawn =
        chart.series().stream().filter(series -> !series.points().isEmpty()).toList();
    int height = drawn.size() == 1 ? LINES_ALONE : LINES_AMONG_OTHERS;
    List<Ticks> ups = new ArrayList<>();
    DoubleSummaryStatistics across = new DoubleSummaryStatistics();
    for (Chart.Series series : drawn) {
      ups.add(
          Ticks.of(
              chart.y(),
              series.points().stream()
                  .flatMapToDouble(point -> DoubleStream.of(point.low(), point.high()))
                  .summaryStatistics(),
              height / 2));
      series.points().forEach(point -> across.accept(point.x()));
    }
    int margin = ups.stream().mapToInt(up -> ChartView.widest(up.labels)).max().orElse(0) + 1;
    int columns = Math.max(2, screen.width() - margin - 1);
    Ticks x = Ticks.of(chart.x(), across, Math.max(2, columns / 5));
    List<String> lines = new ArrayList<>();
    for (int i = 0; i < drawn.size(); i++) {
      lines.add(
          screen.dim(
              Screen.cut(
                  Words.printable(
                      chart.series().size() == 1 ? chart.y().title() : drawn.get(i).name()),
                  screen.width())));
      addPanel(
          draw(drawn.get(i).points(), x, ups.get(i), columns, height),
          ups.get(i),
          height,
          margin,
          lines);
    }
    addAxis(x, margin, columns, lines);
    return lines;
  }

  /// In a scatter plot, the crowded cells that hold most of the rows are strong.
  private Braille draw(List<Point> points, Ticks x, Ticks y, int columns, int height) {
    Braille dots = new Braille(columns, height);
    int width = Braille.ACROSS * columns;
    int bottom = Braille.DOWN * height - 1;
    double usualRows = points.stream().mapToLong(Point::rows).average().orElse(0);
    Point before = points.getFirst();
    for (Point point : points) {
      int at = x.dotOf(point.x(), width);
      int up = bottom - y.dotOf(point.y(), bottom + 1);
      if (chart.kind() == Chart.Kind.SCATTER) {
        dots.line(at, up, at, up, usualRows < 2 || point.rows() >= usualRows);
        continue;
      }
      dots.line(x.dotOf(before.x(), width), bottom - y.dotOf(before.y(), bottom + 1), at, up, true);
      // Without colour a filled band would hide the line, so only its edges are drawn.
      int low = bottom - y.dotOf(point.low(), bottom + 1);
      int high = bottom - y.dotOf(point.high(), bottom + 1);
      dots.line(at, low, at, screen.hasColor() ? high : low, false);
      dots.line(at, high, at, high, false);
      before = point;
    }
    return dots;
  }

  private void addPanel(Braille dots, Ticks y, int height, int margin, List<String> lines) {
    String[] labels = new String[height];
    Arrays.fill(labels, "");
    for (int tick = 0; tick < y.places.length; tick++) {
      labels[height - 1 - y.dotOf(y.places[tick], Braille.DOWN * height) / Braille.DOWN] =
          y.labels.get(tick);
    }
    for (int line = 0; line < height; line++) {
      lines.add(
          Screen.gap(labels[line], margin - 1)
              + labels[line]
              + " "
              + screen.dim(labels[line].isEmpty() ? "│" : "┤")
              + dots.text(line, screen, chart.kind() == Chart.Kind.SCATTER));
    }
  }

  /// Labels as many ticks as have room, at even steps.
  private void addAxis(Ticks x, int margin, int columns, List<String> lines) {
    StringBuilder rule = new StringBuilder("─".repeat(columns));
    StringBuilder labels = new StringBuilder();
    int every =
        Math.ceilDiv((ChartView.widest(x.labels) + 2) * Math.max(1, x.places.length - 1), columns);
    for (int tick = 0; tick < x.places.length; tick += every) {
      int column = x.dotOf(x.places[tick], Braille.ACROSS * columns) / Braille.ACROSS;
      String label = x.labels.get(tick);
      int start =
          Math.max(
              0,
              Math.min(
                  margin + 1 + column - Screen.widthOf(label) / 2,
                  screen.width() - Screen.widthOf(label)));
      if (labels.isEmpty() || start > Screen.widthOf(labels.toString())) {
        rule.setCharAt(column, '┬');
        labels.append(Screen.gap(labels.toString(), start)).append(label);
      }
    }
    String title = Screen.cut(Words.printable(chart.x().title()), columns);
    lines.add(" ".repeat(margin) + screen.dim("└" + rule));
    lines.add(labels.toString());
    lines.add(" ".repeat(margin + 1 + (columns - Screen.widthOf(title)) / 2) + screen.dim(title));
  }
}
