package dev.inlay.cli.show;

import dev.inlay.internal.common.Words;
import dev.inlay.internal.profile.Scale;
import dev.inlay.query.Chart;
import dev.inlay.query.Chart.Point;
import java.util.ArrayList;
import java.util.List;

/// Draws a chart in a terminal: bins and bars across, a line each, and points in Braille dots.
public final class ChartView {
  static final String NOTHING = "There is nothing to draw.";
  private static final int WIDEST = 120;

  private ChartView() {}

  public static String render(Chart chart, String title, String caption, Screen whole) {
    Screen screen = new Screen(Math.min(whole.width(), WIDEST), whole.hasColor());
    List<String> lines = new ArrayList<>();
    screen.wrap(title, 0).forEach(line -> lines.add(screen.bold(line)));
    lines.add("");
    if (chart.series().stream().allMatch(series -> series.points().isEmpty())) {
      lines.add(NOTHING);
    } else if (chart.kind() == Chart.Kind.HISTOGRAM || chart.kind() == Chart.Kind.BAR) {
      lines.addAll(bars(chart, screen));
    } else {
      lines.addAll(new DotPlot(chart, screen).lines());
    }
    lines.add("");
    screen.wrap(caption, 0).forEach(line -> lines.add(screen.dim(line)));
    return String.join("\n", lines);
  }

  private static List<String> bars(Chart chart, Screen screen) {
    List<Point> points = chart.series().getFirst().points();
    Scale scale = Scale.of(chart.x().type());
    List<String> labels =
        scale == null
            ? chart.x().categories().stream().map(Words::printable).toList()
            : points.stream().map(bin -> scale.spellBin(bin.x(), bin.end())).toList();
    List<String> amounts = points.stream().map(point -> Numerals.amount(point.y())).toList();
    String across = Words.printable(chart.x().title());
    int amountWidth = widest(amounts);
    int labelWidth =
        Math.max(
            1,
            Math.min(
                Math.max(widest(labels), Screen.widthOf(across)),
                (screen.width() - amountWidth) * 3 / 5));
    int room = Math.max(1, screen.width() - labelWidth - amountWidth - 4);
    double least = Math.min(0, points.stream().mapToDouble(Point::y).min().orElse(0));
    double most = Math.max(0, points.stream().mapToDouble(Point::y).max().orElse(0));
    double perColumn = most / room - least / room;
    int leftOfZero = least < 0 ? (int) Math.ceil(-least / perColumn) : 0;
    List<String> lines = new ArrayList<>();
    String heading = Screen.cut(across, labelWidth);
    lines.add(
        screen.dim(
            Screen.cut(
                Screen.gap(heading, labelWidth)
                    + heading
                    + " "
                    + Screen.gap(chart.y().title(), amountWidth)
                    + Words.printable(chart.y().title()),
                screen.width())));
    for (int i = 0; i < points.size(); i++) {
      String label = Screen.shorten(labels.get(i), labelWidth);
      double length = points.get(i).y() / perColumn;
      String left = length < 0 ? "█".repeat((int) Math.max(1, Math.round(-length))) : "";
      lines.add(
          Screen.gap(label, labelWidth)
              + label
              + " "
              + Screen.gap(amounts.get(i), amountWidth)
              + amounts.get(i)
              + " "
              + Screen.gap(left, leftOfZero)
              + screen.warning(left)
              + screen.dim("│")
              + screen.accent(Screen.bar(length)));
    }
    return lines;
  }

  static int widest(List<String> texts) {
    return texts.stream().mapToInt(Screen::widthOf).max().orElse(0);
  }
}
