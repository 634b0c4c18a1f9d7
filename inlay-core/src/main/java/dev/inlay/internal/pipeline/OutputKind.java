package dev.inlay.internal.pipeline;

import dev.inlay.Column;
import dev.inlay.Compression;
import dev.inlay.Format;
import dev.inlay.JsonShape;
import dev.inlay.WriteOptions;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.io.Codec;
import dev.inlay.internal.io.Output;
import dev.inlay.internal.parquet.ParquetFile;
import dev.inlay.internal.print.FixedWidthSink;
import dev.inlay.internal.print.JsonColumnsSink;
import dev.inlay.internal.print.TextSink;
import dev.inlay.internal.print.TextStream;
import dev.inlay.internal.stored.StoredFormat;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Objects;

/// The format and codec that an output's name and options come to.
///
/// @param textCodec what compresses the file as a whole
record OutputKind(Format format, Codec textCodec, WriteOptions options) {

  /// Refuses options that do not go with the format.
  static OutputKind of(String name, WriteOptions options) {
    Format format =
        Objects.requireNonNullElse(
            options.format(), Objects.requireNonNullElse(Format.ofOutput(name), Format.PARQUET));
    requireFormat(
        options.rowGroupRows() + options.rowGroupBytes() > 0,
        "--row-group-size",
        Format.PARQUET,
        format);
    requireFormat(options.shape() != null, "--shape", Format.JSON, format);
    requireFormat(options.table() != null, "--table", Format.SQLITE, format);
    requireFormat(options.key() != null, "--key", Format.SQLITE, format);
    requireFormat(options.sheet() != null, "--sheet", Format.XLSX, format);
    requireFormat(!options.widths().isEmpty(), "--widths", Format.FWF, format);
    refuse(
        options.isDataset() && options.rowGroupRows() > 0,
        "in a dataset, --row-group-size takes a size, as in 64MB.");
    refuse(
        options.maxFileBytes() > 0 && (format == Format.SQLITE || format == Format.FWF),
        "--max-file-size does not go with "
            + format.extension()
            + ", whose size is known only at its end.");
    Compression chosen = options.compression();
    List<Compression> codecs = codecsOf(format);
    refuse(
        chosen != null && !codecs.contains(chosen),
        (format.extension() + " takes --compression " + codecs + ", not " + chosen + ".")
            .toLowerCase(Locale.ROOT)
            .replaceAll("[\\[\\]]", ""));
    return new OutputKind(format, textCodec(name, format, options), options);
  }

  private static List<Compression> codecsOf(Format format) {
    return switch (format) {
      case PARQUET, AVRO ->
          List.of(Compression.ZSTD, Compression.SNAPPY, Compression.GZIP, Compression.NONE);
      case ARROW, ARROWS -> List.of(Compression.ZSTD, Compression.LZ4, Compression.NONE);
      case CSV, TSV, JSON, JSONL, FWF ->
          List.of(Compression.ZSTD, Compression.GZIP, Compression.NONE);
      case SQLITE, XLSX -> List.of(Compression.NONE);
    };
  }

  private static Codec textCodec(String name, Format format, WriteOptions options) {
    Codec named = Codec.ofName(name);
    if (!format.isText()) {
      refuse(
          named != Codec.NONE && options.format() == null && Format.ofOutput(name) != null,
          format.extension()
              + " is compressed inside, if at all, so its name ends in ."
              + format.extension()
              + ". --compression sets the codec.");
      return Codec.NONE;
    }
    refuse(named == Codec.ZIP, "zip is not written. End the name in .gz, .zst, .bz2 or .xz.");
    Compression chosen = options.compression();
    Codec codec = chosen == null ? named : Codec.valueOf(chosen.name());
    refuse(
        named != Codec.NONE && named != codec,
        "--compression contradicts the ending of the output's name. Leave it out.");
    return codec;
  }

  private static void requireFormat(boolean isGiven, String option, Format needed, Format format) {
    refuse(
        isGiven && format != needed,
        option
            + " is for "
            + needed.extension()
            + " only, and the output is "
            + format.extension()
            + ".");
  }

  private static void refuse(boolean wrong, String message) {
    if (wrong) {
      throw Failures.usage(message);
    }
  }

  /// Returns the ending of a file's name, with its dots.
  String ending() {
    return "."
        + format.extension()
        + switch (textCodec) {
          case NONE, ZIP -> "";
          case GZIP -> ".gz";
          case ZSTD -> ".zst";
          case BZIP2 -> ".bz2";
          case XZ -> ".xz";
        };
  }

  ParquetFile newParquetFile(Output output) {
    return new ParquetFile(
        output, Objects.requireNonNullElse(options.compression(), Compression.ZSTD));
  }

  Sink newSink(Output output, List<Column> columns, Map<String, String> metadata, int threads) {
    if (format == Format.PARQUET) {
      return new ParquetSink(newParquetFile(output), output, columns, metadata);
    }
    if (!format.isText()) {
      return StoredFormat.of(format)
          .newSink(new StoredFormat.Target(output, format, options, columns, metadata));
    }
    if (format == Format.FWF) {
      return new FixedWidthSink(output, textCodec, columns, options.widths(), threads);
    }
    TextStream text = new TextStream(output, textCodec);
    return options.shape() == JsonShape.COLUMNS
        ? new JsonColumnsSink(text, output.newScratch(), columns)
        : new TextSink(text, format, options.shape() == JsonShape.ARRAYS, columns);
  }
}
