package dev.inlay.query.internal.tables;

import java.nio.file.Path;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A Parquet file that is part of a table: an input, or what inputs of another format became.
///
/// @param name what the user knows it as
/// @param folderValues the columns that its folders add, which its path has too
/// @param addsFilename whether `--filename` is still to be applied
record Piece(
    Path parquet, String name, Map<String, @Nullable String> folderValues, boolean addsFilename) {

  /// Whether the file is the input itself.
  boolean isInPlace() {
    return parquet.toString().equals(name);
  }
}
