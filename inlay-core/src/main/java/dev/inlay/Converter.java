package dev.inlay;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.common.WriteSettings;
import dev.inlay.internal.pipeline.Inputs;
import dev.inlay.internal.pipeline.Jobs;
import java.io.OutputStream;
import java.nio.file.Path;

/// A conversion to Parquet that is being set up. Nothing happens until `to` is called.
public final class Converter {
  private final Inputs inputs;
  private ReadOptions options;
  private Compression compression = Compression.ZSTD;
  private int rowGroupRows;
  private long rowGroupBytes;
  private boolean overwrite;

  Converter(Inputs inputs, ReadOptions options) {
    this.inputs = inputs;
    this.options = options;
  }

  /// Sets how the input is read.
  public Converter with(ReadOptions options) {
    this.options = options;
    return this;
  }

  /// Sets the codec; the default is zstd (`--compression`).
  public Converter compression(Compression compression) {
    this.compression = compression;
    return this;
  }

  /// Gives each row group this many rows (`--row-group-size N`). Each worker holds one in memory.
  public Converter rowGroupRows(int rows) {
    if (rows < 1) {
      throw Failures.usage("--row-group-size must be 1 or more, not " + rows);
    }
    this.rowGroupRows = rows;
    this.rowGroupBytes = 0;
    return this;
  }

  /// Makes a row group of each this many bytes of input text (`--row-group-size 64MB`).
  public Converter rowGroupBytes(long bytes) {
    if (bytes < 1 || bytes > Limits.RANGE_BYTES) {
      throw Failures.usage("--row-group-size must be between 1 byte and 512 MiB of input text");
    }
    this.rowGroupBytes = bytes;
    this.rowGroupRows = 0;
    return this;
  }

  /// Allows an existing output to be replaced (`--overwrite`).
  public Converter overwrite(boolean overwrite) {
    this.overwrite = overwrite;
    return this;
  }

  /// Writes the file. It appears whole or not at all, and a file that it replaces stays until then.
  public Conversion to(Path output) {
    return Jobs.convert(inputs, reading(), writing(), output);
  }

  /// Writes the file's bytes to a stream, once all the input has been read. The stream is left
  /// open.
  public Conversion to(OutputStream output) {
    return Jobs.convert(inputs, reading(), writing(), output);
  }

  private ReadSettings reading() {
    return options.settings().withRangeBytes(rowGroupBytes);
  }

  private WriteSettings writing() {
    return new WriteSettings(compression, rowGroupRows, overwrite);
  }
}
