package dev.inlay.cli.show;

import dev.inlay.Inlay;
import dev.inlay.cli.layouts.Advice;
import dev.inlay.cli.layouts.Measurements;
import dev.inlay.internal.common.Words;
import java.util.ArrayList;
import java.util.List;

/// Lays a comparison of layouts out: as tables with bars, and a recommendation for each purpose.
public final class LayoutsView {
  private static final int SHORTEST_BAR = 3;
  private static final int LONGEST_BAR = 40;
  private static final String GAP = "  ";

  record Content(
      String title,
      String sample,
      String version,
      List<Advice> advice,
      List<Measures> tables,
      List<String> remarks) {}

  private LayoutsView() {}

  public static String page(Measurements found, String title) {
    List<String> remarks = new ArrayList<>(found.failures());
    remarks.addAll(found.method());
    found.sample().notes().forEach(note -> remarks.add("Note: " + note.message()));
    return Page.of(
        "layouts",
        new Content(
            Words.printable(title),
            found.describeSample(),
            Inlay.version(),
            Advice.of(found),
            Measures.of(found),
            remarks));
  }

  public static String render(Measurements found, String title, Screen screen) {
    List<String> lines = new ArrayList<>();
    screen
        .wrap(Words.printable(title) + ": " + found.describeSample(), 2)
        .forEach(line -> lines.add(screen.bold(line)));
    for (Measures table : Measures.of(found)) {
      addTable(table, screen, lines);
    }
    lines.add("");
    found
        .failures()
        .forEach(
            failure -> screen.wrap(failure, 2).forEach(line -> lines.add(screen.warning(line))));
    found
        .method()
        .forEach(sentence -> screen.wrap(sentence, 2).forEach(line -> lines.add(screen.dim(line))));
    for (Advice advice : Advice.of(found)) {
      lines.add("");
      lines.add(screen.bold("For " + advice.purpose() + ": " + advice.layout().title));
      lines.addAll(screen.wrap(advice.why(), 0));
    }
    return String.join("\n", lines);
  }

  /// A table that is too wide is cut into equal parts, one below the other.
  private static void addTable(Measures table, Screen screen, List<String> lines) {
    int nameWidth = ChartView.widest(table.rows().stream().map(Measures.Row::layout).toList());
    int figureWidth =
        ChartView.widest(
            table.rows().stream()
                .flatMap(row -> row.cells().stream())
                .map(Measures.Cell::text)
                .toList());
    int leastWidth = Math.max(ChartView.widest(table.headings()), figureWidth + 1 + SHORTEST_BAR);
    int count = table.headings().size();
    int perPart =
        Math.ceilDiv(
            count,
            Math.ceilDiv(
                count, Math.max(1, (screen.width() - nameWidth) / (leastWidth + GAP.length()))));
    int barWidth =
        Math.clamp(
            (screen.width() - nameWidth) / perPart - GAP.length() - figureWidth - 1,
            1,
            LONGEST_BAR);
    for (int from = 0; from < count; from += perPart) {
      int to = Math.min(count, from + perPart);
      lines.add(from == 0 ? "\n" + screen.bold(table.title()) : "");
      StringBuilder headings = new StringBuilder(" ".repeat(nameWidth));
      table
          .headings()
          .subList(from, to)
          .forEach(
              heading ->
                  headings
                      .append(GAP)
                      .append(heading)
                      .append(Screen.gap(heading, figureWidth + 1 + barWidth)));
      lines.add(screen.dim(headings.toString().stripTrailing()));
      for (Measures.Row row : table.rows()) {
        StringBuilder line =
            new StringBuilder(row.layout()).append(Screen.gap(row.layout(), nameWidth));
        for (Measures.Cell cell : row.cells().subList(from, to)) {
          String bar = Screen.bar(cell.share() * barWidth);
          line.append(GAP)
              .append(Screen.gap(cell.text(), figureWidth))
              .append(cell.isBest() ? screen.bold(cell.text()) : cell.text())
              .append(' ')
              .append(screen.accent(bar))
              .append(Screen.gap(bar, barWidth));
        }
        lines.add(line.toString().stripTrailing());
      }
    }
  }
}
