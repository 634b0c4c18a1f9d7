package dev.inlay;

import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Limits;
import java.util.List;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// How to write an output, where the defaults are not what you want. Immutable.
///
/// ```java
/// WriteOptions options = WriteOptions.defaults().withFormat(Format.TSV).withOverwrite(true);
/// ```
public final class WriteOptions {
  private final Values values;

  /// Changed only between being copied and being handed to the constructor.
  private static final class Values {
    @Nullable Format format;
    @Nullable Compression compression;
    int rowGroupRows;
    long rowGroupBytes;
    boolean overwrite;
    @Nullable JsonShape shape;
    @Nullable String table;
    @Nullable String key;
    @Nullable String sheet;
    List<Integer> widths = List.of();
    List<String> partitionBy = List.of();
    long maxFileBytes;
  }

  private WriteOptions(Values values) {
    this.values = values;
  }

  private WriteOptions with(Consumer<Values> change) {
    Values copy = new Values();
    copy.format = values.format;
    copy.compression = values.compression;
    copy.rowGroupRows = values.rowGroupRows;
    copy.rowGroupBytes = values.rowGroupBytes;
    copy.overwrite = values.overwrite;
    copy.shape = values.shape;
    copy.table = values.table;
    copy.key = values.key;
    copy.sheet = values.sheet;
    copy.widths = values.widths;
    copy.partitionBy = values.partitionBy;
    copy.maxFileBytes = values.maxFileBytes;
    change.accept(copy);
    return new WriteOptions(copy);
  }

  /// Returns the options that go by the output's name, write Parquet where that names no format,
  /// and replace no file.
  public static WriteOptions defaults() {
    return new WriteOptions(new Values());
  }

  /// Sets the format, whatever the output is called (`--to`).
  public WriteOptions withFormat(Format chosen) {
    return with(copy -> copy.format = chosen);
  }

  /// Sets the codec (`--compression`). By default Parquet has zstd, Arrow and Avro none, and text
  /// what its name ends in.
  public WriteOptions withCompression(Compression chosen) {
    return with(copy -> copy.compression = chosen);
  }

  /// Gives each row group this many rows (`--row-group-size N`). Each worker holds one in memory.
  public WriteOptions withRowGroupRows(int rows) {
    if (rows < 1) {
      throw Failures.usage("--row-group-size must be 1 or more, not " + rows);
    }
    return withRowGroups(rows, 0);
  }

  /// Makes a row group of each this many bytes of input text, or of values where there is no text
  /// (`--row-group-size 64MB`).
  public WriteOptions withRowGroupBytes(long bytes) {
    if (bytes < 1 || bytes > Limits.RANGE_BYTES) {
      throw Failures.usage("--row-group-size must be between 1 byte and 512 MiB of input text");
    }
    return withRowGroups(0, bytes);
  }

  private WriteOptions withRowGroups(int rows, long bytes) {
    return with(
        copy -> {
          copy.rowGroupRows = rows;
          copy.rowGroupBytes = bytes;
        });
  }

  /// Allows an existing output to be replaced (`--overwrite`).
  public WriteOptions withOverwrite(boolean allowed) {
    return with(copy -> copy.overwrite = allowed);
  }

  /// Lays JSON out as objects, arrays or columns (`--shape`).
  public WriteOptions withShape(JsonShape chosen) {
    if (chosen == JsonShape.INDEX || chosen == JsonShape.VALUES) {
      throw Failures.usage("JSON is written with --shape objects, arrays or columns.");
    }
    return with(copy -> copy.shape = chosen);
  }

  /// Names the SQLite table (`--table`). By default it has the name of its file.
  public WriteOptions withTable(String name) {
    return with(copy -> copy.table = name);
  }

  /// Keeps an SQLite table ordered and indexed by a column (`--key`).
  public WriteOptions withKey(String column) {
    return with(copy -> copy.key = column);
  }

  /// Names the sheet of a workbook (`--sheet`).
  public WriteOptions withSheet(String name) {
    return with(copy -> copy.sheet = name);
  }

  /// Sets the characters of each column of fixed-width text (`--widths`). By default each is as
  /// wide as its longest value.
  public WriteOptions withWidths(int... widths) {
    return with(copy -> copy.widths = ReadOptions.checkedWidths(widths));
  }

  /// Makes the output a folder, with a Hive folder for each value of these columns
  /// (`--partition-by`).
  public WriteOptions withPartitionBy(String... columns) {
    if (columns.length == 0 || !ColumnNames.unique(List.of(columns)).equals(List.of(columns))) {
      throw Failures.usage("--partition-by takes one or more columns, each once.");
    }
    return with(copy -> copy.partitionBy = List.of(columns));
  }

  /// Makes the output a folder, in which a file that reaches about this size is followed by another
  /// (`--max-file-size`).
  public WriteOptions withMaxFileBytes(long bytes) {
    if (bytes < 1) {
      throw Failures.usage("--max-file-size must be more than 0.");
    }
    return with(copy -> copy.maxFileBytes = bytes);
  }

  /// Returns the format, or null if none was set.
  public @Nullable Format format() {
    return values.format;
  }

  /// Returns the codec, or null if none was set.
  public @Nullable Compression compression() {
    return values.compression;
  }

  /// Returns the rows of a row group, or 0 if none were set.
  public int rowGroupRows() {
    return values.rowGroupRows;
  }

  /// Returns the bytes of a row group, or 0 if none were set.
  public long rowGroupBytes() {
    return values.rowGroupBytes;
  }

  /// Returns whether an existing output may be replaced.
  public boolean overwrite() {
    return values.overwrite;
  }

  /// Returns the layout of JSON, or null if none was set.
  public @Nullable JsonShape shape() {
    return values.shape;
  }

  /// Returns the name of the SQLite table, or null if none was set.
  public @Nullable String table() {
    return values.table;
  }

  /// Returns the key of the SQLite table, or null if none was set.
  public @Nullable String key() {
    return values.key;
  }

  /// Returns the name of the sheet, or null if none was set.
  public @Nullable String sheet() {
    return values.sheet;
  }

  /// Returns the widths of fixed-width text; empty if none were set.
  public List<Integer> widths() {
    return values.widths;
  }

  /// Returns the columns to partition by; empty if none were set.
  public List<String> partitionBy() {
    return values.partitionBy;
  }

  /// Returns the size of a dataset's files, or 0 if none was set.
  public long maxFileBytes() {
    return values.maxFileBytes;
  }

  /// Returns whether the output is a folder of files.
  public boolean isDataset() {
    return !values.partitionBy.isEmpty() || values.maxFileBytes > 0;
  }
}
