package dev.inlay.cli;

import dev.inlay.Compression;
import dev.inlay.Conversion;
import dev.inlay.Format;
import dev.inlay.JsonShape;
import dev.inlay.WriteOptions;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Sizes;
import dev.inlay.internal.common.Units;
import dev.inlay.internal.common.Words;
import java.util.List;
import java.util.Locale;

/// The options of the commands that write a table.
final class WritingOptions {
  private WritingOptions() {}

  static void declare(Usage usage) {
    usage.value("--to", "FORMAT", Usage.FORMATS + ", whatever the output is called.");
    usage.value(
        "--compression",
        "CODEC",
        "zstd, snappy, gzip, lz4 or none. Default: zstd for Parquet; none for Arrow and Avro; for"
            + " text, by the ending .gz, .zst, .bz2 or .xz.");
    usage.value(
        "--row-group-size",
        "SIZE",
        "Rows per row group, or with a unit the input text per row group, as in 64MB.");
    usage.repeated(
        "--partition-by",
        "COLUMNS",
        "Write a folder, with a Hive folder for each value of these columns.");
    usage.value(
        "--max-file-size",
        "SIZE",
        "Write a folder, and start another file at about this size, as in 500MB.");
    usage.value("--key", "COLUMN", "Keep an SQLite table ordered and indexed by this column.");
  }

  /// @param output a path, or `-` for standard output
  /// @param piped the format of standard output without `--to`
  static WriteOptions of(Arguments given, String output, Format piped, Terminal terminal) {
    WriteOptions options =
        withDataset(WriteOptions.defaults().withOverwrite(given.has("--overwrite")), given);
    Format format = formatOf(given, output, piped, options.isDataset());
    if (given.has("--to") || output.equals("-")) {
      options = options.withFormat(format);
    }
    if (given.has("--compression")) {
      options = options.withCompression(given.choice("--compression", Compression.values()));
    }
    boolean binary =
        !format.isText()
            || (given.has("--compression") && options.compression() != Compression.NONE);
    if (output.equals("-") && terminal.outIsTerminal() && binary) {
      throw Failures.usage(
          "a binary format or compressed text is not for a terminal. Name a file, or redirect the"
              + " output.");
    }
    options = withLayout(options, format, given);
    return given.has("--row-group-size") ? withRowGroupSize(options, given) : options;
  }

  private static Format formatOf(Arguments given, String output, Format piped, boolean isDataset) {
    Format format =
        given.has("--to")
            ? given.format("--to")
            : output.equals("-") ? piped : Format.ofOutput(output);
    if (format == null && !isDataset) {
      throw Failures.usage(
          Words.printable(
              "the ending of "
                  + output
                  + " is none of "
                  + Usage.FORMATS
                  + ". Rename it, or name its format, as in --to parquet."));
    }
    return format == null ? Format.PARQUET : format;
  }

  private static WriteOptions withDataset(WriteOptions plain, Arguments given) {
    WriteOptions options =
        given.has("--partition-by") ? plain.withPartitionBy(given.names("--partition-by")) : plain;
    return given.has("--max-file-size")
        ? options.withMaxFileBytes(Sizes.parse("--max-file-size", given.text("--max-file-size")))
        : options;
  }

  /// Takes the options that describe the output if it has their format, and else the input.
  private static WriteOptions withLayout(WriteOptions plain, Format format, Arguments given) {
    WriteOptions options = given.has("--key") ? plain.withKey(given.text("--key")) : plain;
    if (format == Format.JSON
        && given.has("--shape")
        && !List.of(JsonShape.INDEX, JsonShape.VALUES).contains(given.shape("--shape"))) {
      return options.withShape(given.shape("--shape"));
    }
    if (format == Format.FWF && given.has("--widths")) {
      return options.withWidths(given.widths("--widths"));
    }
    if (format == Format.SQLITE && given.has("--table")) {
      return options.withTable(given.text("--table"));
    }
    return format == Format.XLSX && given.has("--sheet")
        ? options.withSheet(given.text("--sheet"))
        : options;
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
