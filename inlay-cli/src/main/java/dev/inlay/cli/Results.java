package dev.inlay.cli;

import dev.inlay.Column;
import dev.inlay.Conversion;
import dev.inlay.Format;
import dev.inlay.Inlay;
import dev.inlay.ReadOptions;
import dev.inlay.Source;
import dev.inlay.WriteOptions;
import dev.inlay.cli.show.Screen;
import dev.inlay.cli.show.TableView;
import dev.inlay.internal.common.Sizes;
import dev.inlay.internal.common.Words;
import dev.inlay.query.Preview;
import dev.inlay.query.Table;
import dev.inlay.query.Workspace;
import java.nio.file.Path;
import java.util.List;

/// Runs queries for a command, and puts their rows where its options say: in a table on a terminal,
/// as CSV in a pipe, or in a file.
final class Results implements AutoCloseable {
  private static final int SAMPLE_ROWS = 1000;

  final Workspace workspace;
  final ProgressBar progress;
  private final Arguments given;
  private final Terminal terminal;
  private final String output;
  private final boolean isTable;
  private final ReadOptions reading;
  private final WriteOptions writing;

  static void declare(Usage usage) {
    usage.value(
        List.of("-o", "--output"),
        "FILE",
        "Write the rows to a file, in the format of its ending.");
    WritingOptions.declare(usage);
  }

  static void declareEngine(Usage usage) {
    usage.value(
        "--memory",
        "SIZE",
        "Spill to disk beyond this, as in 4GB. Default for a query: 250MB per thread, at least"
            + " 1GB.");
    usage.flag("--no-cache", "Neither use nor keep parsed text from other runs.");
  }

  Results(Arguments given, Terminal terminal) {
    this.given = given;
    this.terminal = terminal;
    this.output = given.has("--output") ? given.text("--output") : "-";
    this.isTable = terminal.outIsTerminal() && !given.has("--output") && !given.has("--to");
    this.writing = WritingOptions.of(given, output, Format.CSV, terminal);
    this.progress = new ProgressBar(terminal, output.equals("-") && !isTable);
    this.reading = ReadingOptions.of(given, writing, progress, List.of());
    this.workspace = configure(Workspace.builder().with(reading), given, terminal, progress).open();
  }

  /// Applies the options of the commands that run queries.
  static Workspace.Builder configure(
      Workspace.Builder builder, Arguments given, Terminal terminal, ProgressBar progress) {
    if (given.has("--no-cache")) {
      builder.noCache();
    }
    if (given.has("--memory")) {
      builder.memory(Sizes.parse("--memory", given.text("--memory")));
    }
    if (given.has("--threads")) {
      builder.threads(given.number("--threads"));
    }
    if (terminal.errIsTerminal()) {
      builder.progress(progress::updateQuery);
    }
    return builder;
  }

  Source source(List<String> inputs) {
    return ReadingOptions.source(inputs, given, writing, terminal, progress);
  }

  /// The notes come even with an error, since a column that stayed text is a common cause of one.
  ///
  /// @param mostRows where a table on a terminal is cut
  /// @param width the terminal's columns
  void show(Table table, int mostRows, int width) {
    progress.start();
    try (progress) {
      if (given.has("--explain")) {
        String plan = table.explain();
        progress.close();
        terminal.print(Words.printableLines(plan));
      } else if (isTable) {
        Preview preview = table.preview(mostRows);
        progress.close();
        terminal.print(new TableView(preview, new Screen(width, terminal.hasColor())).render());
      } else {
        Conversion done =
            output.equals("-")
                ? table.write(terminal.textOut(), writing)
                : table.write(Path.of(output), writing);
        progress.close();
        WritingOptions.summarize(done, output, progress.seconds(), terminal);
      }
    } finally {
      terminal.notes(workspace.notes());
    }
  }

  /// Returns the columns that the start of a file shows.
  List<Column> columnsOf(Path file) {
    progress.close();
    return workspace.peek(Inlay.read(file).with(reading), SAMPLE_ROWS).columns();
  }

  @Override
  public void close() {
    workspace.close();
  }
}
