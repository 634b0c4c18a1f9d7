package dev.inlay.cli;

import dev.inlay.Compression;
import dev.inlay.Conversion;
import dev.inlay.Converter;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

final class ConvertCommand implements Command {
  private static final List<String> PARQUET_ENDINGS = List.of(".parquet", ".parq", ".pq");

  @Override
  public void declare(Usage usage) {
    usage.describe(
        "inlay convert [OPTIONS] IN... OUT",
        "Convert CSV or JSON to Parquet, with types decided by every value.",
        "inlay convert books.json.gz books.parquet --type isbn13=string");
    usage.paths(
        "IN... OUT",
        "Files or folders to read as one table, then the file to write; - is standard input or"
            + " output.");
    usage.value("--to", "FORMAT", "parquet, whatever the output is called.");
    usage.value("--compression", "CODEC", "zstd (default), snappy, gzip or none.");
    usage.value(
        "--row-group-size",
        "SIZE",
        "Rows per row group, or with a unit the input text per row group, as in 64MB.");
  }

  @Override
  public void run(Arguments given, Terminal terminal) {
    List<String> paths = given.paths();
    if (paths.size() < 2) {
      throw Failures.usage(
          "name the input and the output, as in: inlay convert in.csv out.parquet");
    }
    String output = paths.getLast();
    requireParquet(output, given, terminal);
    Conversion done;
    ProgressBar progress = new ProgressBar(terminal);
    try (progress) {
      Converter converter =
          ReadingOptions.source(paths.subList(0, paths.size() - 1), given, terminal, progress)
              .convert();
      converter.overwrite(given.has("--overwrite"));
      if (given.has("--compression")) {
        converter.compression(given.choice("--compression", Compression.values()));
      }
      if (given.has("--row-group-size")) {
        setRowGroupSize(converter, given);
      }
      done = output.equals("-") ? converter.to(terminal.out()) : converter.to(Path.of(output));
    }

    terminal.notes(done.notes());
    if (terminal.errIsTerminal()) {
      terminal.say(
          "Wrote "
              + Words.count(done.rows(), "row")
              + " and "
              + Words.count(done.schema().columns().size(), "column")
              + " to "
              + Words.printable(output)
              + " ("
              + Units.bytes(done.bytesWritten())
              + ") in "
              + Units.duration(progress.seconds())
              + ".");
    }
  }

  /// A forgotten output must not make the last input the file to replace.
  private static void requireParquet(String output, Arguments given, Terminal terminal) {
    if (given.has("--to") && !given.text("--to").equalsIgnoreCase("parquet")) {
      throw given.refusal("--to", "parquet");
    }

    if (output.equals("-") && terminal.outIsTerminal()) {
      throw Failures.usage("Parquet is not for a terminal. Name a file, or redirect the output.");
    }
    String name = output.toLowerCase(Locale.ROOT);
    if (!given.has("--to")
        && !output.equals("-")
        && !PARQUET_ENDINGS.contains(name.substring(Math.max(0, name.lastIndexOf('.'))))) {
      throw Failures.usage(
          Words.printable(
              "the output "
                  + output
                  + " does not end in .parquet. Rename it, or add --to parquet."));
    }
  }

  private static void setRowGroupSize(Converter converter, Arguments given) {
    String size = given.text("--row-group-size");
    Matcher parts =
        Pattern.compile("(?i)(\\d{1,9}) *(?:([kmg]?)(i?)b)?")
            .matcher(size.replace("_", "").replace(",", ""));
    if (!parts.matches()) {
      throw given.refusal("--row-group-size", "rows, as in 100000, or a size, as in 64MB");
    }
    int number = Integer.parseInt(parts.group(1));
    if (parts.group(2) == null) {
      converter.rowGroupRows(number);
      return;
    }
    int power =
        parts.group(2).isEmpty() ? 0 : "kmg".indexOf(parts.group(2).toLowerCase(Locale.ROOT)) + 1;
    converter.rowGroupBytes(
        number * Math.powExact(parts.group(3).isEmpty() ? 1000L : 1024L, power));
  }
}
