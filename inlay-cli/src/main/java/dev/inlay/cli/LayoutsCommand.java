package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.Source;
import dev.inlay.WriteOptions;
import dev.inlay.cli.layouts.Comparison;
import dev.inlay.cli.layouts.Layout;
import dev.inlay.cli.layouts.Measurements;
import dev.inlay.cli.show.LayoutsView;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

final class LayoutsCommand implements Command {
  @Override
  public void declare(Usage usage) {
    usage.describe(
        "inlay layouts [OPTIONS] IN...",
        "Write the data in each storage layout, and measure its size, speed and memory.",
        "inlay layouts trips.csv --html layouts.html");
    usage.paths("IN...", Usage.INPUTS);
    usage.flag("--all", "Measure all the rows. Default: the first that make about 16 MB of CSV.");
    usage.value("-n", "N", "Measure the first N rows.");
    usage.repeated("--only", "LAYOUTS", "Only some of: " + keys() + ".");
    usage.flag(
        "--cold", "Evict each file from the page cache before each task, where the system allows.");
    usage.flag("--json", "Print JSON.");
    usage.value("--html", "FILE", "Write a page, which works offline.");
    ReadingOptions.declare(usage);
  }

  private static String keys() {
    return Stream.of(Layout.values()).map(Layout::key).collect(Collectors.joining(", "));
  }

  @Override
  public void run(Arguments given, Terminal terminal) {
    if (given.has("--all") && given.has("-n")) {
      throw Failures.usage("-n does not go with --all.");
    }
    long rows = given.has("--all") ? Long.MAX_VALUE : given.has("-n") ? given.number("-n") : 0;
    if (given.has("-n") && rows < 1) {
      throw given.refusal("-n", "1 or more");
    }
    ProgressBar progress = new ProgressBar(terminal, false);
    Source source =
        ReadingOptions.source(given.paths(), given, WriteOptions.defaults(), terminal, progress);
    Comparison.Request request =
        new Comparison.Request(source, layoutsOf(given), rows, given.has("--cold"));
    try (Document page = Document.page(source, given, terminal)) {
      Measurements found;
      try (progress) {
        found = Comparison.run(request, progress::updateQuery);
      }
      String title = Arguments.titleOf(given.paths());
      terminal.notes(found.sample().notes());
      if (page != null) {
        page.publish(LayoutsView.page(found, title).getBytes(UTF_8));
      }
      if (given.has("--json")) {
        terminal.printData(found.toJson());
      } else if (page == null || !given.text("--html").equals("-")) {
        terminal.print(LayoutsView.render(found, title, terminal.screen()));
      }
      if (!found.disagreements().isEmpty()) {
        throw Failures.badData(
            String.join(", ", found.disagreements()),
            "the layouts do not agree on the answer",
            "Please report it, with the data");
      }
    }
  }

  private static List<Layout> layoutsOf(Arguments given) {
    List<String> named = Stream.of(given.names("--only")).map(ColumnNames::fold).toList();
    List<Layout> layouts =
        Stream.of(Layout.values())
            .filter(layout -> !given.has("--only") || named.contains(layout.key()))
            .toList();
    if (layouts.isEmpty() || layouts.size() < Set.copyOf(named).size()) {
      throw given.refusal("--only", "some of " + keys());
    }
    return layouts;
  }
}
