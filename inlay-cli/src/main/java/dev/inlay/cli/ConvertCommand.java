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
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(
    name = "convert",
    description = "Convert CSV or JSON to Parquet, with types decided by every value.",
    customSynopsis = "inlay convert [OPTIONS] IN... OUT",
    sortOptions = false,
    footer = "%nExample:%n  inlay convert books.json.gz books.parquet --type isbn13=string")
final class ConvertCommand implements Runnable {
  private static final List<String> PARQUET_ENDINGS = List.of(".parquet", ".parq", ".pq");

  private final Terminal terminal;

  @Parameters(
      arity = "1..*",
      paramLabel = "IN... OUT",
      hideParamSyntax = true,
      description =
          "Files or folders to read as one table, then the file to write; - is standard input or"
              + " output.")
  private List<String> paths = List.of();

  @Option(
      names = "--to",
      paramLabel = "FORMAT",
      description = "parquet, whatever the output is called.")
  private @Nullable String format;

  @Option(
      names = "--compression",
      paramLabel = "CODEC",
      description = "zstd (default), snappy, gzip or none.")
  private Compression compression = Compression.ZSTD;

  @Option(
      names = "--row-group-size",
      paramLabel = "SIZE",
      description = "Rows per row group, or with a unit the input text per row group, as in 64MB.")
  private @Nullable String rowGroupSize;

  @Mixin private ReadingOptions reading = new ReadingOptions();

  ConvertCommand(Terminal terminal) {
    this.terminal = terminal;
  }

  @Override
  public void run() {
    if (paths.size() < 2) {
      throw Failures.usage(
          "name the input and the output, as in: inlay convert in.csv out.parquet");
    }
    String output = paths.getLast();
    requireParquet(output);
    Conversion done;
    ProgressBar progress = new ProgressBar(terminal);
    try (progress) {
      Converter converter =
          reading.source(paths.subList(0, paths.size() - 1), terminal, progress).convert();
      converter.compression(compression).overwrite(reading.overwrite());
      if (rowGroupSize != null) {
        setRowGroupSize(converter, rowGroupSize);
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
  private void requireParquet(String output) {
    if (format != null && !format.equalsIgnoreCase("parquet")) {
      throw Failures.usage("--to takes parquet, not " + Words.quote(format) + ".");
    }
    if (output.equals("-") && terminal.outIsTerminal()) {
      throw Failures.usage("Parquet is not for a terminal. Name a file, or redirect the output.");
    }
    String name = output.toLowerCase(Locale.ROOT);
    if (format == null
        && !output.equals("-")
        && !PARQUET_ENDINGS.contains(name.substring(Math.max(0, name.lastIndexOf('.'))))) {
      throw Failures.usage(
          Words.printable(
              "the output "
                  + output
                  + " does not end in .parquet. Rename it, or add --to parquet."));
    }
  }

  private static void setRowGroupSize(Converter converter, String size) {
    Matcher parts =
        Pattern.compile("(?i)(\\d{1,9}) *(?:([kmg]?)(i?)b)?")
            .matcher(size.replace("_", "").replace(",", ""));
    if (!parts.matches()) {
      throw Failures.usage(
          "--row-group-size takes rows, as in 100000, or a size, as in 64MB; not "
              + Words.quote(size)
              + ".");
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
