package dev.inlay.cli;

import dev.inlay.Compression;
import dev.inlay.Conversion;
import dev.inlay.Format;
import dev.inlay.WriteOptions;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Sizes;
import dev.inlay.internal.common.Words;
import java.util.Locale;

/// The options of the commands that write a table.
final class WritingOptions {
  private WritingOptions() {}

  static void declare(Usage usage) {
    usage.value(
        "--to", "FORMAT", "parquet, csv, tsv, jsonl or json, whatever the output is called.");
    usage.value(
        "--compression",
        "CODEC",
        "zstd, snappy, gzip or none. Default: zstd for Parquet; for text, by the ending .gz, .zst,"
            + " .bz2 or .xz.");
    usage.value(
        "--row-group-size",
        "SIZE",
        "Rows per row group, or with a unit the input text per row group, as in 64MB.");
  }

  /// @param output a path, or `-` for standard output
  /// @param piped the format of standard output without `--to`
  static WriteOptions of(Arguments given, String output, Format piped, Terminal terminal) {
    WriteOptions options = WriteOptions.defaults().withOverwrite(given.has("--overwrite"));
    if (given.has("--to")) {
      options = options.withFormat(given.choice("--to", Format.values()));
    } else if (output.equals("-")) {
      options = options.withFormat(piped);
    } else if (Format.ofOutput(output) == null) {
      throw Failures.usage(
          Words.printable(
              "the output "
                  + output
                  + " does not end in .parquet, .csv, .tsv, .jsonl or .json. Rename it, or name its"
                  + " format, as in --to parquet."));
    }
    if (given.has("--compression")) {
      options = options.withCompression(given.choice("--compression", Compression.values()));
    }
    boolean binary =
        options.format() == Format.PARQUET
            || (given.has("--compression") && options.compression() != Compression.NONE);
    if (output.equals("-") && terminal.outIsTerminal() && binary) {
      throw Failures.usage(
          "Parquet or compressed text is not for a terminal. Name a file, or redirect the output.");
    }
    return given.has("--row-group-size") ? withRowGroupSize(options, given) : options;
  }

  private static WriteOptions withRowGroupSize(WriteOptions options, Arguments given) {
    String size = given.text("--row-group-size").replace("_", "").replace(",", "");
    if (size.matches("\\d{1,9}")) {
      return options.withRowGroupRows(Integer.parseInt(size));
    }
    // 100k could be rows or bytes.
    if (!size.toLowerCase(Locale.ROOT).endsWith("b")) {
      throw given.refusal("--row-group-size", "rows, as in 100000, or a size, as in 64MB");
    }
    return options.withRowGroupBytes(Sizes.parse("--row-group-size", size));
  }

  /// Tells a person what was written to a file.
  static void summarize(Conversion done, String output, double seconds, Terminal terminal) {
    if (terminal.errIsTerminal() && !(output.equals("-") && terminal.outIsTerminal())) {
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
              + Units.duration(seconds)
              + ".");
    }
  }
}
