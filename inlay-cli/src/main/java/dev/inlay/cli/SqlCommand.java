package dev.inlay.cli;

import dev.inlay.internal.common.Failures;
import dev.inlay.query.internal.sql.Script;
import java.util.List;

final class SqlCommand implements Command {
  private static final int USUAL_ROWS = 40;

  @Override
  public void declare(Usage usage) {
    usage.describe(
        "inlay sql [OPTIONS] [QUERY]",
        "Query files with SQL. A quoted file, folder or glob is a table, and so is stdin.",
        "inlay sql \"select num_pages, count(*) from 'books.json.gz' group by 1\"");
    usage.optionalWord(
        "QUERY", "Without one, a shell starts, or the queries are read from standard input.");
    usage.flag("--explain", "Show the plan in place of the rows.");
    usage.value("--max-rows", "N", "The rows that a table on a terminal shows. Default: 40.");
    Results.declareEngine(usage);
    Results.declare(usage);
    ReadingOptions.declare(usage);
  }

  @Override
  public void run(Arguments given, Terminal terminal) {
    int mostRows = given.has("--max-rows") ? given.number("--max-rows") : USUAL_ROWS;
    if (mostRows < 1) {
      throw given.refusal("--max-rows", "1 or more");
    }
    String query = given.word();
    List<String> queries =
        query != null
            ? List.of(query)
            : terminal.inIsTerminal() ? List.of() : Script.split(terminal.readAll()).all();
    if (given.has("--output") && (queries.size() != 1 || given.has("--explain"))) {
      throw Failures.usage(
          queries.size() != 1
              ? "-o takes the rows of exactly one query."
              : "-o does not go with --explain.");
    }
    try (Results results = new Results(given, terminal)) {
      if (query != null) {
        results.workspace.name("stdin", results.source(List.of("-")));
      } else if (terminal.inIsTerminal()) {
        Shell.run(results, mostRows, terminal);
      } else if (queries.isEmpty()) {
        throw Failures.usage("give a query, as in: inlay sql \"from 'data.csv' limit 5\"");
      }
      for (String each : queries) {
        results.show(results.workspace.sql(each), mostRows, terminal.width());
      }
    }
  }
}
