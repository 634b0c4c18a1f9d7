package dev.inlay.cli.show;

import dev.inlay.cli.layouts.Measurements;
import dev.inlay.cli.layouts.Measurements.Line;
import dev.inlay.cli.layouts.Task;
import dev.inlay.cli.layouts.Trial;
import dev.inlay.internal.common.Units;
import dev.inlay.internal.common.Words;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.function.DoubleFunction;
import java.util.function.ToDoubleFunction;
import java.util.stream.Stream;

/// One table of a comparison of layouts, the same for a terminal and a page.
record Measures(String title, List<String> headings, List<Row> rows) {
  record Row(String layout, List<Cell> cells) {}

  /// @param share of the largest in its column
  record Cell(String text, double share, boolean isBest) {
    boolean hasBar() {
      return share > 0;
    }

    String percent() {
      return Page.percent(share, 1);
    }
  }

  /// Returns the size, the times and the memory.
  static List<Measures> of(Measurements found) {
    List<String> tasks = Stream.of(Task.values()).map(task -> task.title).toList();
    return List.of(
        of(
            "Size",
            List.of("on disk"),
            found,
            List.of(line -> (double) line.bytes()),
            bytes -> Units.bytes((long) bytes)),
        of(
            "Time in ms",
            tasks,
            found,
            perTask(Trial.Outcome::seconds),
            seconds -> Words.number(Math.round(1000 * seconds))),
        of(
            "Peak memory in MB",
            tasks,
            found,
            perTask(outcome -> (double) outcome.peakBytes()),
            bytes -> Words.number(Math.round(bytes / 1e6))));
  }

  private static List<ToDoubleFunction<Line>> perTask(ToDoubleFunction<Trial.Outcome> figure) {
    return Stream.of(Task.values())
        .<ToDoubleFunction<Line>>map(
            task ->
                line -> {
                  Trial.Outcome done = line.done(task);
                  return done == null ? 0 : figure.applyAsDouble(done);
                })
        .toList();
  }

  /// @param columns each gives 0 where it has no figure
  private static Measures of(
      String title,
      List<String> headings,
      Measurements found,
      List<ToDoubleFunction<Line>> columns,
      DoubleFunction<String> speller) {
    List<Row> rows = new ArrayList<>();
    for (Line line : found.lines()) {
      List<Cell> cells = new ArrayList<>();
      for (ToDoubleFunction<Line> column : columns) {
        DoubleSummaryStatistics all =
            found.lines().stream()
                .mapToDouble(column)
                .filter(figure -> figure > 0)
                .summaryStatistics();
        double figure = column.applyAsDouble(line);
        cells.add(
            figure == 0
                ? new Cell("-", 0, false)
                : new Cell(speller.apply(figure), figure / all.getMax(), figure == all.getMin()));
      }
      rows.add(new Row(line.layout().title, cells));
    }
    return new Measures(title, headings, rows);
  }
}
