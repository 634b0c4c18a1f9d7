package dev.inlay.query.internal.tables;

import dev.inlay.query.internal.cache.Manifest;
import dev.inlay.query.internal.cache.ParsedTable;
import dev.inlay.query.internal.common.SqlText;
import dev.inlay.query.internal.duck.EngineException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/// A table as one query sees it.
///
/// @param select the query that gives its rows
/// @param files the Parquet files that it reads
public record View(String select, List<Path> files) {
  /// Returns the call that reads files as they are, whatever their folders are called.
  static String readParquet(List<Path> files, String moreOptions) {
    List<String> patterns = new ArrayList<>();
    for (Path file : files) {
      patterns.add(patternOf(file));
    }
    return "read_parquet("
        + SqlText.list(patterns)
        + ", hive_partitioning = false"
        + moreOptions
        + ")";
  }

  /// DuckDB takes every path for a glob.
  static String patternOf(Path file) {
    return file.toAbsolutePath()
        .toString()
        .replace("[", "[[]")
        .replace("*", "[*]")
        .replace("?", "[?]");
  }

  /// Returns a column that can be named, but fails a query that uses its values.
  static String failing(String column, String message) {
    return "error("
        + SqlText.literal(EngineException.OWN_MARK + message)
        + ") AS "
        + SqlText.name(column);
  }

  /// The columns that were not parsed keep their places, so that names resolve as they would in the
  /// whole table and a misspelt one gets the right hints.
  static View of(ParsedTable table) {
    Manifest manifest = table.manifest();
    List<Path> files = List.of(table.file());
    if (manifest.parsed().equals(manifest.columns())) {
      return new View("SELECT * FROM " + readParquet(files, ""), files);
    }
    Set<String> parsed = new HashSet<>(manifest.parsed());
    StringJoiner columns = new StringJoiner(", ", "SELECT ", " FROM ");
    for (String column : manifest.columns()) {
      if (parsed.contains(column)) {
        columns.add(SqlText.name(column));
      } else if (!column.isEmpty()) {
        columns.add(
            failing(
                column,
                "internal error: a column that the query needs was not parsed. Please report it,"
                    + " with the query."));
      }
    }
    return new View(
        columns + (parsed.isEmpty() ? "range(" + manifest.rows() + ")" : readParquet(files, "")),
        files);
  }
}
