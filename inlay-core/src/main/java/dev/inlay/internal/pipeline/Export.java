package dev.inlay.internal.pipeline;

import dev.inlay.Column;
import dev.inlay.Compression;
import dev.inlay.Format;
import dev.inlay.WriteOptions;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.io.Codec;
import dev.inlay.internal.io.Output;
import dev.inlay.internal.parquet.ParquetFile;
import dev.inlay.internal.print.TextSink;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// An output that is open, with its format. Closing it discards whatever was not published.
public final class Export implements AutoCloseable {
  /// A row group of typed values, which take about as much room as their text.
  private static final long ROW_GROUP_BYTES = 16 << 20;

  private final @Nullable Path path;
  private final WriteOptions options;
  private final Format format;
  private final Codec textCodec;
  private final Output output;

  private Export(@Nullable Path path, WriteOptions options, Supplier<Output> opener) {
    String name = path == null ? "" : path.toString();
    this.path = path;
    this.options = options;
    this.format =
        Objects.requireNonNullElse(
            options.format(), Objects.requireNonNullElse(Format.ofOutput(name), Format.PARQUET));
    this.textCodec = textCodec(name);
    this.output = opener.get();
  }

  public static Export to(Path path, WriteOptions options) {
    return new Export(path, options, () -> Output.at(path, options.overwrite()));
  }

  public static Export to(OutputStream stream, WriteOptions options) {
    return new Export(null, options, () -> Output.to(stream));
  }

  private Codec textCodec(String name) {
    Codec named = Codec.ofName(name);
    if (isParquet()) {
      refuse(
          named != Codec.NONE && options.format() == null && Format.ofOutput(name) != null,
          "Parquet is compressed inside, so its name ends in .parquet. --compression sets the"
              + " codec.");
      return Codec.NONE;
    }
    refuse(
        options.rowGroupRows() + options.rowGroupBytes() > 0,
        "--row-group-size is for Parquet only.");
    refuse(named == Codec.ZIP, "zip is not written. End the name in .gz, .zst, .bz2 or .xz.");
    Compression chosen = options.compression();
    refuse(chosen == Compression.SNAPPY, "snappy is for Parquet only. Text takes gzip or zstd.");
    Codec codec = chosen == null ? named : Codec.valueOf(chosen.name());
    refuse(
        named != Codec.NONE && named != codec,
        "--compression contradicts the ending of the output's name. Leave it out.");
    return codec;
  }

  private static void refuse(boolean wrong, String message) {
    if (wrong) {
      throw Failures.usage(message);
    }
  }

  public boolean isParquet() {
    return format == Format.PARQUET;
  }

  /// Returns the rows that each batch must have, or 0 to go by [#batchBytes].
  public int batchRows() {
    return options.rowGroupRows();
  }

  public long batchBytes() {
    return rangeBytes() > 0 ? rangeBytes() : ROW_GROUP_BYTES;
  }

  /// Returns the input text to read at a time, or 0 to leave that to the reader.
  long rangeBytes() {
    return isParquet() ? options.rowGroupBytes() : Limits.SMALL_BATCH_BYTES;
  }

  /// Refuses an output that would replace an input or the file of bad rows.
  public void requireApartFrom(List<InputFile> inputs, ReadSettings settings) {
    Path badRows = settings.run().badRows();
    if (path != null) {
      InputFile.requireNoneAt(path, inputs);
      refuse(
          badRows != null && new InputFile(badRows, Map.of()).isAt(path),
          "--bad-rows names the output. Give it a file of its own.");
    }
  }

  ParquetFile newParquetFile() {
    return new ParquetFile(
        output, Objects.requireNonNullElse(options.compression(), Compression.ZSTD));
  }

  Sink sinkOf(ParquetFile file, List<Column> columns, Map<String, String> metadata) {
    return new ParquetSink(file, output, columns, metadata);
  }

  /// Starts the output. Only Parquet keeps the metadata.
  public Sink newSink(List<Column> columns, Map<String, String> metadata) {
    return isParquet()
        ? sinkOf(newParquetFile(), columns, metadata)
        : new TextSink(output.inOrder(), format, textCodec, columns);
  }

  @Override
  public void close() {
    output.close();
  }
}
