package dev.inlay.cli.layouts;

import dev.inlay.cli.layouts.Measurements.Line;
import dev.inlay.internal.common.Units;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.stream.Stream;

/// The layout that the measurements recommend for a purpose.
public record Advice(String purpose, Layout layout, String why) {
  private static final List<Task> SCANS =
      List.of(Task.READ_ALL, Task.SUM, Task.TOP_100, Task.SORT, Task.GROUP, Task.JOIN);

  /// Single runs differ by about this much.
  private static final double NOISE = 1.15;

  public static List<Advice> of(Measurements found) {
    List<Line> written = found.lines().stream().filter(line -> line.bytes() > 0).toList();
    return Stream.of(scanning(written), sharing(written), editing(written))
        .flatMap(Optional::stream)
        .toList();
  }

  private static double secondsOf(Line line, List<Task> tasks) {
    return tasks.stream()
        .map(line::done)
        .mapToDouble(done -> done == null ? Double.POSITIVE_INFINITY : done.seconds())
        .sum();
  }

  private static List<Line> quickestFirst(List<Line> lines, List<Task> tasks) {
    return lines.stream()
        .filter(line -> Double.isFinite(secondsOf(line, tasks)))
        .sorted(Comparator.comparingDouble(line -> secondsOf(line, tasks)))
        .toList();
  }

  /// Of those that are about as quick as any, the smallest is best.
  private static Optional<Advice> scanning(List<Line> lines) {
    List<Line> ranked = quickestFirst(lines, SCANS);
    return ranked.stream()
        .filter(line -> secondsOf(line, SCANS) <= NOISE * secondsOf(ranked.getFirst(), SCANS))
        .min(Comparator.comparingLong(Line::bytes))
        .map(
            best ->
                new Advice(
                    "scanning",
                    best.layout(),
                    "Reading and the five queries took "
                        + against(best, ranked, SCANS)
                        + (best.equals(ranked.getFirst())
                            ? ""
                            : " It is about as quick as any, and smaller.")));
  }

  /// Sets a layout's time beside that of the best other one, and CSV's.
  private static String against(Line best, List<Line> ranked, List<Task> tasks) {
    StringJoiner others = new StringJoiner(" and ", ", against ", "").setEmptyValue("");
    List<Line> rest = ranked.stream().filter(line -> !line.equals(best)).toList();
    for (Line other : rest) {
      if (other.equals(rest.getFirst()) || other.layout() == Layout.CSV) {
        others.add(Units.duration(secondsOf(other, tasks)) + " for " + other.layout().title);
      }
    }
    return Units.duration(secondsOf(best, tasks)) + others + ".";
  }

  /// Types count before size: whoever gets text has to guess them.
  private static Optional<Advice> sharing(List<Line> lines) {
    String csv =
        lines.stream()
            .filter(line -> line.layout() == Layout.CSV)
            .map(
                line ->
                    " CSV takes "
                        + Units.bytes(line.bytes())
                        + ", and opens anywhere but has no types.")
            .findFirst()
            .orElse("");
    return lines.stream()
        .min(
            Comparator.comparing((Line line) -> line.layout().format.isText())
                .thenComparingLong(Line::bytes))
        .map(
            best ->
                new Advice(
                    "sharing",
                    best.layout(),
                    best.layout().format.isText()
                        ? "At " + Units.bytes(best.bytes()) + " it is the smallest of these."
                        : "At "
                            + Units.bytes(best.bytes())
                            + " it is the smallest file that holds its own types."
                            + csv));
  }

  /// Only SQLite's time does not grow with the table, so it is best where it is about as quick as
  /// any.
  private static Optional<Advice> editing(List<Line> lines) {
    List<Task> update = List.of(Task.UPDATE_ROW);
    List<Line> ranked = quickestFirst(lines, update);
    return ranked.stream()
        .filter(
            line -> secondsOf(line, update) <= NOISE * NOISE * secondsOf(ranked.getFirst(), update))
        .min(Comparator.comparing(line -> line.layout() != Layout.SQLITE))
        .map(
            best ->
                new Advice(
                    "editing",
                    best.layout(),
                    "Updating a row took "
                        + against(best, ranked, update)
                        + (best.layout() == Layout.SQLITE
                            ? " It alone does not copy the file, so that time stays as the table"
                                + " grows."
                            : "")));
  }
}
