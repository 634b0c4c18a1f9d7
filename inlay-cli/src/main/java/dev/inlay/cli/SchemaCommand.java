package dev.inlay.cli;

import dev.inlay.Column;
import dev.inlay.Schema;
import dev.inlay.WriteOptions;
import dev.inlay.cli.show.Grid;
import dev.inlay.internal.common.TypeNames;
import dev.inlay.internal.common.Words;
import java.util.List;
import java.util.Objects;

final class SchemaCommand implements Command {

  @Override
  public void declare(Usage usage) {
    usage.describe(
        "inlay schema [OPTIONS] IN...",
        "Show each column's type, its nulls, and why it stayed text.",
        "inlay schema trips.csv --json > trips.schema.json");
    usage.paths("IN...", Usage.INPUTS);
    usage.flag("--json", "Print the file that --schema takes.");
    ReadingOptions.declare(usage);
  }

  @Override
  public void run(Arguments given, Terminal terminal) {
    Schema schema;
    try (ProgressBar progress = new ProgressBar(terminal, false)) {
      schema =
          ReadingOptions.source(given.paths(), given, WriteOptions.defaults(), terminal, progress)
              .schema();
    }
    terminal.printData(given.has("--json") ? schema.toJson() : table(schema));
    terminal.notes(schema.notes());
  }

  private static String table(Schema schema) {
    Grid lines = new Grid("column", "type", ">nulls", "why text");
    addLines("", schema.columns(), lines);
    return lines + "\n" + Words.count(schema.rows(), "row");
  }

  /// Nested fields get the dotted names that `--type` takes.
  private static void addLines(String prefix, List<Column> columns, Grid lines) {
    for (Column column : columns) {
      String name = prefix + column.name();
      lines.add(
          name,
          TypeNames.outline(column.type()),
          Words.number(column.nulls()),
          Objects.toString(column.reason(), ""));
      addLines(name + ".", TypeNames.fieldsWithin(column.type()), lines);
    }
  }
}
