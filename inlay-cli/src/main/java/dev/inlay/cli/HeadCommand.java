package dev.inlay.cli;

import dev.inlay.Source;
import dev.inlay.internal.common.Failures;
import dev.inlay.query.Table;

final class HeadCommand implements Command {
  private static final int USUAL_ROWS = 10;

  /// A table is laid out in memory. `--to csv` shows any number of rows.
  private static final int MOST_TABLE_ROWS = 10_000;

  @Override
  public void declare(Usage usage) {
    usage.describe(
        "inlay head [OPTIONS] IN...",
        "Show the first rows, reading no further than them.",
        "inlay head trips.csv --rows 1000-1020");
    usage.paths("IN...", Usage.INPUTS);
    usage.value("-n", "N", "The number of rows. Default: 10.");
    usage.value("--rows", "N-K", "These rows, counted from 1.");
    Results.declare(usage);
    ReadingOptions.declare(usage);
  }

  @Override
  public void run(Arguments given, Terminal terminal) {
    RowSpan rows = rowsOf(given);
    try (Results results = new Results(given, terminal)) {
      Source source = results.source(given.paths());
      Table table = results.workspace.peek(source, rows.first(), rows.last());
      results.show(table, MOST_TABLE_ROWS, terminal.width());
    }
  }

  private static RowSpan rowsOf(Arguments given) {
    if (given.has("--rows") && given.has("-n")) {
      throw Failures.usage("-n does not go with --rows.");
    }
    if (given.has("-n") && given.number("-n") < 0) {
      throw given.refusal("-n", "0 or more");
    }
    return given.has("--rows")
        ? RowSpan.of(given)
        : new RowSpan(1, given.has("-n") ? given.number("-n") : USUAL_ROWS);
  }
}
