package dev.inlay;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Limits;
import org.jspecify.annotations.Nullable;

/// How to write an output, where the defaults are not what you want. Immutable.
///
/// ```java
/// WriteOptions options = WriteOptions.defaults().withFormat(Format.TSV).withOverwrite(true);
/// ```
public final class WriteOptions {
  private final @Nullable Format format;
  private final @Nullable Compression compression;
  private final int rowGroupRows;
  private final long rowGroupBytes;
  private final boolean overwrite;

  private WriteOptions(
      @Nullable Format format,
      @Nullable Compression compression,
      int rowGroupRows,
      long rowGroupBytes,
      boolean overwrite) {
    this.format = format;
    this.compression = compression;
    this.rowGroupRows = rowGroupRows;
    this.rowGroupBytes = rowGroupBytes;
    this.overwrite = overwrite;
  }

  /// Returns the options that go by the output's name, write Parquet where that names no format,
  /// and replace no file.
  public static WriteOptions defaults() {
    return new WriteOptions(null, null, 0, 0, false);
  }

  /// Sets the format, whatever the output is called (`--to`).
  public WriteOptions withFormat(Format chosen) {
    return new WriteOptions(chosen, compression, rowGroupRows, rowGroupBytes, overwrite);
  }

  /// Sets the codec (`--compression`). By default Parquet has zstd, and text what its name ends in.
  public WriteOptions withCompression(Compression chosen) {
    return new WriteOptions(format, chosen, rowGroupRows, rowGroupBytes, overwrite);
  }

  /// Gives each row group this many rows (`--row-group-size N`). Each worker holds one in memory.
  public WriteOptions withRowGroupRows(int rows) {
    if (rows < 1) {
      throw Failures.usage("--row-group-size must be 1 or more, not " + rows);
    }
    return new WriteOptions(format, compression, rows, 0, overwrite);
  }

  /// Makes a row group of each this many bytes of input text, or of values where there is no text
  /// (`--row-group-size 64MB`).
  public WriteOptions withRowGroupBytes(long bytes) {
    if (bytes < 1 || bytes > Limits.RANGE_BYTES) {
      throw Failures.usage("--row-group-size must be between 1 byte and 512 MiB of input text");
    }
    return new WriteOptions(format, compression, 0, bytes, overwrite);
  }

  /// Allows an existing output to be replaced (`--overwrite`).
  public WriteOptions withOverwrite(boolean allowed) {
    return new WriteOptions(format, compression, rowGroupRows, rowGroupBytes, allowed);
  }

  /// Returns the format, or null if none was set.
  public @Nullable Format format() {
    return format;
  }

  /// Returns the codec, or null if none was set.
  public @Nullable Compression compression() {
    return compression;
  }

  /// Returns the rows of a row group, or 0 if none were set.
  public int rowGroupRows() {
    return rowGroupRows;
  }

  /// Returns the bytes of a row group, or 0 if none were set.
  public long rowGroupBytes() {
    return rowGroupBytes;
  }

  /// Returns whether an existing output may be replaced.
  public boolean overwrite() {
    return overwrite;
  }
}
