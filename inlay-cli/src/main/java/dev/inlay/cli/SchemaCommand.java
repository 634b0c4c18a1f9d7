package dev.inlay.cli;

import dev.inlay.Column;
import dev.inlay.Schema;
import dev.inlay.internal.common.TypeNames;
import dev.inlay.internal.common.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "schema",
    description = "Show each column's type, its nulls, and why it stayed text.",
    customSynopsis = "inlay schema [OPTIONS] IN...",
    sortOptions = false,
    footer = "%nExample:%n  inlay schema trips.csv --json > trips.schema.json")
final class SchemaCommand implements Runnable {
  private static final int WIDEST_ALIGNED = 48;

  private final Terminal terminal;

  @Parameters(
      arity = "1..*",
      paramLabel = "IN",
      description = "Files or folders to read as one table; - is standard input.")
  private List<String> inputs = List.of();

  @Option(names = "--json", description = "Print the file that --schema takes.")
  private boolean json;

  @Mixin private ReadingOptions reading = new ReadingOptions();

  private record Line(String name, String type, String nulls, String reason) {}

  SchemaCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() {
    Schema schema;
    try (ProgressBar progress = new ProgressBar(terminal)) {
      schema = reading.source(inputs, terminal, progress).schema();
    }
    terminal.print(json ? schema.toJson() : table(schema));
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
