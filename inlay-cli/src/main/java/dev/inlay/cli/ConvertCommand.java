package dev.inlay.cli;

import dev.inlay.Conversion;
import dev.inlay.Converter;
import dev.inlay.Format;
import dev.inlay.WriteOptions;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;

final class ConvertCommand implements Command {
  @Override
  public void declare(Usage usage) {
    usage.describe(
        "inlay convert [OPTIONS] IN... OUT",
        "Convert between CSV, JSON, Parquet, Arrow, Avro, SQLite, xlsx and fixed-width text, with"
            + " types decided by every value.",
        "inlay convert books.json.gz books.parquet --type isbn13=string");
    usage.paths(
        "IN... OUT",
        "Files or folders to read as one table, then the file or folder to write; - is standard"
            + " input or output.");
    usage.repeated("--select", "COLUMNS", "Keep these columns, as in title,year.");
    usage.value("--where", "SQL", "Keep the rows that meet a condition, as in \"year > 2000\".");
    usage.value("--sort-by", "SQL", "Sort the rows, as in 'year desc, \"First name\"'.");
    usage.value("--rows", "N-K", "Keep these rows, counted from 1 after filtering and sorting.");
    WritingOptions.declare(usage);
    ReadingOptions.declare(usage);
  }

  @Override
  public void run(Arguments given, Terminal terminal) {
    List<String> paths = given.paths();
    if (paths.size() < 2) {
      throw Failures.usage(
          "name the input and the output, as in: inlay convert in.csv out.parquet");
    }
    String output = paths.getLast();
    List<String> inputs = paths.subList(0, paths.size() - 1);
    WriteOptions writing = WritingOptions.of(given, output, Format.PARQUET, terminal);
    requireNoForgottenOutput(inputs.getLast(), output, given);
    Conversion done;
    ProgressBar progress = new ProgressBar(terminal, output.equals("-"));
    try (progress) {
      Converter converter =
          ReadingOptions.source(inputs, given, writing, terminal, progress).convert();
      select(converter.writing(writing), given);
      done = output.equals("-") ? converter.to(terminal.textOut()) : converter.to(Path.of(output));
    }
    terminal.notes(done.notes());
    WritingOptions.summarize(done, output, progress.seconds(), terminal);
  }

  /// `convert *.csv --overwrite` must not make the last input the file to replace.
  private static void requireNoForgottenOutput(String input, String output, Arguments given) {
    Format format = Format.ofOutput(output);
    if (format != null
        && format == Format.ofOutput(input)
        && !given.has("--to")
        && Files.isRegularFile(Path.of(output))) {
      throw Failures.usage(
          Words.printable(
              output
                  + " exists and looks like one more input. Name the output after it, or to replace"
                  + " it add --overwrite --to "
                  + format.name().toLowerCase(Locale.ROOT)
                  + "."));
    }
  }

  static Converter select(Converter converter, Arguments given) {
    if (given.has("--select")) {
      converter.select(given.names("--select"));
    }
    if (given.has("--where")) {
      converter.where(given.text("--where"));
    }
    if (given.has("--sort-by")) {
      converter.sortBy(given.text("--sort-by"));
    }
    if (given.has("--rows")) {
      RowSpan rows = RowSpan.of(given);
      converter.rows(rows.first(), rows.last());
    }
    return converter;
  }
}
