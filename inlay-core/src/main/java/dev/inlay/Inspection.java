package dev.inlay;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// How a Parquet file is stored. Sizes are in bytes, and names are Parquet's own.
///
/// @param columns the leaves of the schema, each summed over the row groups
public record Inspection(
    long bytes,
    long footerBytes,
    int formatVersion,
    String createdBy,
    long rows,
    Map<String, String> metadata,
    List<Leaf> columns,
    List<RowGroup> rowGroups) {

  /// How much of a file to look at.
  public enum Depth {
    FOOTER,
    /// Also the header of every page.
    PAGES,
    /// Also the content of every page that has a checksum.
    CHECKSUMS
  }

  /// A column of scalars.
  ///
  /// @param logicalType empty where there is none
  /// @param share of the stored size of all columns, from 0 to 1
  public record Leaf(
      String path,
      String physicalType,
      String logicalType,
      long storedBytes,
      long uncompressedBytes,
      double share,
      List<String> codecs,
      List<String> encodings) {}

  public record RowGroup(
      long rows, long storedBytes, long uncompressedBytes, List<ColumnChunk> chunks) {}

  /// One column within a row group.
  ///
  /// @param values with the nulls
  /// @param pages empty unless they were asked for
  public record ColumnChunk(
      String path,
      long offset,
      long storedBytes,
      long uncompressedBytes,
      long values,
      String codec,
      List<String> encodings,
      Statistics statistics,
      List<Page> pages) {}

  /// A page of values, or a dictionary.
  ///
  /// @param storedBytes with its header
  public record Page(
      String type,
      String encoding,
      long offset,
      long storedBytes,
      long uncompressedBytes,
      long values,
      Checksum checksum,
      Statistics statistics) {}

  /// Each is null where the file does not give it. Bounds are spelled as text output spells values.
  public record Statistics(@Nullable String min, @Nullable String max, @Nullable Long nulls) {}

  public enum Checksum {
    ABSENT,
    UNCHECKED,
    MATCHES,
    DIFFERS
  }

  /// Returns how many pages have a checksum in this state.
  public long count(Checksum state) {
    return rowGroups.stream()
        .flatMap(group -> group.chunks.stream())
        .flatMap(chunk -> chunk.pages.stream())
        .filter(page -> page.checksum == state)
        .count();
  }
}
