package dev.inlay.cli;

import dev.inlay.Note;
import dev.inlay.WriteOptions;
import java.util.ArrayList;
import java.util.List;

final class CountCommand implements Command {
  @Override
  public void declare(Usage usage) {
    usage.describe(
        "inlay count [OPTIONS] IN...",
        "Print the number of rows that convert would write.",
        "inlay count reviews.csv.gz");
    usage.paths("IN...", Usage.INPUTS);
    ReadingOptions.declare(usage);
  }

  @Override
  public void run(Arguments given, Terminal terminal) {
    List<Note> notes = new ArrayList<>();
    long rows;
    try (ProgressBar progress = new ProgressBar(terminal, false)) {
      rows =
          ReadingOptions.source(given.paths(), given, WriteOptions.defaults(), terminal, progress)
              .count(notes::add);
    }
    terminal.print(Long.toString(rows));
    terminal.notes(notes);
  }
}
