package dev.inlay.cli;

import dev.inlay.Column;
import dev.inlay.Schema;
import dev.inlay.internal.common.TypeNames;
import dev.inlay.internal.common.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;

final class SchemaCommand implements Command {
  private static final int WIDEST_ALIGNED = 48;

  private record Line(String name, String type, String nulls, String reason) {}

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
      schema = ReadingOptions.source(given.paths(), given, terminal, progress).schema();
    }
    terminal.print(given.has("--json") ? schema.toJson() : table(schema));
    terminal.notes(schema.notes());
  }

  private static String table(Schema schema) {
    List<Line> lines = new ArrayList<>(List.of(new Line("column", "type", "nulls", "why text")));
    addLines("", schema.columns(), lines);
    int nameWidth = 0;
    int typeWidth = 0;
    int nullsWidth = 0;
    for (Line line : lines) {
      nameWidth = Math.max(nameWidth, Math.min(line.name.length(), WIDEST_ALIGNED));
      typeWidth = Math.max(typeWidth, Math.min(line.type.length(), WIDEST_ALIGNED));
      nullsWidth = Math.max(nullsWidth, line.nulls.length());
    }
    StringBuilder text = new StringBuilder();
    for (Line line : lines) {
      String row =
          line.name
              + gap(line.name, nameWidth)
              + line.type
              + gap(line.type, typeWidth)
              + " ".repeat(nullsWidth - line.nulls.length())
              + line.nulls
              + "  "
              + line.reason;
      text.append(row.stripTrailing()).append('\n');
    }
    return text + Words.count(schema.rows(), "row");
  }

  private static String gap(String cell, int width) {
    return " ".repeat(2 + Math.max(0, width - cell.length()));
  }

  /// Nested fields get the dotted names that `--type` takes.
  private static void addLines(String prefix, List<Column> columns, List<Line> lines) {
    for (Column column : columns) {
      String name = prefix + Words.printable(column.name());
      lines.add(
          new Line(
              name,
              TypeNames.outline(column.type()),
              Words.number(column.nulls()),
              Objects.toString(column.reason(), "")));
      addLines(name + ".", TypeNames.fieldsWithin(column.type()), lines);
    }
  }
}
