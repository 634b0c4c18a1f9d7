package dev.inlay.cli;

import dev.inlay.Note;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(
    name = "count",
    description = "Print the number of rows that convert would write.",
    customSynopsis = "inlay count [OPTIONS] IN...",
    sortOptions = false,
    footer = "%nExample:%n  inlay count reviews.csv.gz")
final class CountCommand implements Runnable {
  private final Terminal terminal;

  @Parameters(
      arity = "1..*",
      paramLabel = "IN",
      description = "Files or folders to read as one table; - is standard input.")
  private List<String> inputs = List.of();

  @Mixin private ReadingOptions reading = new ReadingOptions();

  CountCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() {
    List<Note> notes = new ArrayList<>();
    long rows;
    try (ProgressBar progress = new ProgressBar(terminal)) {
      rows = reading.source(inputs, terminal, progress).count(notes::add);
    }
    terminal.print(Long.toString(rows));
    terminal.notes(notes);
  }
}
