package dev.inlay.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.inlay.Column;
import dev.inlay.Format;
import dev.inlay.WriteOptions;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.dataset.DatasetSink;
import dev.inlay.internal.dataset.FileKind;
import dev.inlay.internal.dataset.HiveNames;
import dev.inlay.internal.io.AtomicFolder;
import dev.inlay.internal.io.Output;
import dev.inlay.internal.parquet.ParquetFile;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// An output that is open: a file, a stream or a dataset. Closing it discards whatever was not
/// published.
public final class Export implements AutoCloseable {
  /// A row group of typed values, which take about as much room as their text.
  private static final long ROW_GROUP_BYTES = 16 << 20;

  /// Each batch is cut into a block for each partition, and many small ones are slow to gather.
  private static final long DATASET_BATCH_BYTES = 8 << 20;

  /// Smaller ranges spend more of their time on learning each column's spellings anew.
  private static final long ARROW_BATCH_BYTES = 4 << 20;

  /// A file ends between batches, so this many make up the largest.
  private static final int BATCHES_PER_FILE = 8;

  private final @Nullable Path path;
  private final WriteOptions options;
  private final OutputKind kind;

  // One of these is null.
  private final @Nullable Output file;
  private final @Nullable AtomicFolder folder;

  /// Takes the rows in place of a format, where they are only to be looked at.
  private final @Nullable Function<List<Column>, Sink> observer;

  private Export(
      @Nullable Path path,
      WriteOptions options,
      Supplier<Output> opener,
      @Nullable Function<List<Column>, Sink> observer) {
    this.observer = observer;
    this.path = path;
    this.options = options;
    this.kind = OutputKind.of(path == null ? "" : path.toString(), options);
    if (options.isDataset() && path == null) {
      throw Failures.usage("--partition-by and --max-file-size write a folder. Name one.");
    }
    this.folder =
        options.isDataset() && path != null
            ? new AtomicFolder(path, options.overwrite(), HiveNames::isOfDataset)
            : null;
    this.file = folder == null ? opener.get() : null;
  }

  public static Export to(Path path, WriteOptions options) {
    return new Export(path, options, () -> Output.at(path, options.overwrite()), null);
  }

  public static Export to(OutputStream stream, WriteOptions options) {
    return new Export(null, options, () -> Output.to(stream), null);
  }

  /// Writes to an output that is open already.
  ///
  /// @param name tells the codec of text
  public static Export to(Output output, String name, WriteOptions options) {
    return new Export(Path.of(name), options, () -> output, null);
  }

  /// Writes nothing, and gives a sink the batches that would be Parquet's row groups. After a
  /// surprise in the types, another sink gets them all again.
  public static Export into(Function<List<Column>, Sink> observer) {
    return new Export(
        null, WriteOptions.defaults(), () -> Output.to(OutputStream.nullOutputStream()), observer);
  }

  public Format format() {
    return kind.format();
  }

  /// Whether the format has a place for what an input holds beside its table.
  public boolean keepsMetadata() {
    return observer == null
        && (format() == Format.PARQUET || format() == Format.ARROW || format() == Format.ARROWS);
  }

  public boolean isDataset() {
    return folder != null;
  }

  boolean isParquetFile() {
    return format() == Format.PARQUET && folder == null && observer == null;
  }

  /// Whether what a sink has written can be taken back.
  boolean isDrafted() {
    return observer != null || file == null || file.target() != null;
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
    return folder != null ? DATASET_BATCH_BYTES : fileBatchBytes();
  }

  private long fileBatchBytes() {
    return switch (format()) {
      case PARQUET -> options.rowGroupBytes();
      case ARROW, ARROWS -> ARROW_BATCH_BYTES;
      default -> Limits.SMALL_BATCH_BYTES;
    };
  }

  /// Refuses an output that would replace an input or the file of bad rows.
  public void requireApartFrom(List<InputFile> inputs, ReadSettings settings) {
    Path badRows = settings.run().badRows();
    if (path != null) {
      InputFile.requireNoneAt(path, inputs);
      if (badRows != null && new InputFile(badRows, Map.of()).isAt(path)) {
        throw Failures.usage("--bad-rows names the output. Give it a file of its own.");
      }
    }
  }

  ParquetFile newParquetFile() {
    return kind.newParquetFile(requireNonNull(file));
  }

  Sink sinkOf(ParquetFile written, List<Column> columns, Map<String, String> metadata) {
    return new ParquetSink(written, requireNonNull(file), columns, metadata);
  }

  /// Starts the output.
  public Sink newSink(List<Column> columns, Map<String, String> metadata, int threads) {
    if (observer != null) {
      return observer.apply(columns);
    }
    Map<String, String> kept = keepsMetadata() ? metadata : Map.of();
    if (folder == null) {
      return kind.newSink(requireNonNull(file), columns, kept, threads);
    }
    long mostBytes = options.maxFileBytes() > 0 ? options.maxFileBytes() : Long.MAX_VALUE;
    long batchBytes =
        Math.clamp(
            mostBytes / BATCHES_PER_FILE,
            1,
            fileBatchBytes() > 0 ? fileBatchBytes() : ROW_GROUP_BYTES);
    FileKind files =
        new FileKind(
            kind.ending(),
            batchBytes,
            mostBytes,
            (member, stored, recorded) -> kind.newSink(member, stored, recorded, 1));
    return new DatasetSink(folder, options.partitionBy(), files, threads, columns, kept);
  }

  /// Takes back all that a closed sink has written.
  void discard() {
    if (folder != null) {
      folder.discard();
    } else {
      requireNonNull(file).discard();
    }
  }

  @Override
  public void close() {
    if (folder != null) {
      folder.close();
    } else {
      requireNonNull(file).close();
    }
  }
}
