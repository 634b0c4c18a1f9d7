package dev.inlay.query.internal.tables;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.SqlText;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.inspect.FooterReader;
import dev.inlay.query.internal.cache.Contents;
import dev.inlay.query.internal.cache.ParsedTable;
import dev.inlay.query.internal.duck.Database;
import dev.inlay.query.internal.duck.EngineException;
import dev.inlay.query.internal.sql.Needs;
import dev.inlay.query.internal.sql.SqlNames;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/// A table as one query sees it.
///
/// @param select the query that gives its rows
/// @param files the Parquet files that it reads
public record View(String select, List<Path> files) {
  static final String NANOSECOND_INSTANT = "TIMESTAMPTZ_NS";

  /// The column that has the absolute path of each row's file, where a scan has been asked for it.
  static final String PATH = "inlay_file_path";

  /// In a numbered table, the columns with each row's file, and with its number there from 0.
  public static final String FILE = "inlay file";

  public static final String ROW = "inlay row";

  private static final String ROW_NUMBER = "file_row_number";

  /// Stands for a column that was not made ready, as the query seemed not to use it.
  static final String UNFORESEEN =
      error(
          "internal error: the query uses a column that it seemed not to. Please report it, with"
              + " the query.");

  /// Returns the SQL that reads files as they are, whatever their folders are called.
  static String readParquet(List<Path> files, List<StoredColumn> columns, String moreOptions) {
    List<String> patterns = new ArrayList<>();
    for (Path file : files) {
      patterns.add(patternOf(file));
    }
    List<String> names = new ArrayList<>();
    for (StoredColumn column : columns) {
      names.add(column.name());
    }
    return "read_parquet("
        + SqlText.list(patterns)
        + ", hive_partitioning = false"
        + moreOptions
        + ") AS stored("
        + SqlText.names(names, ", ")
        + ")";
  }

  /// Returns the SQL for a row's number in its file, which a column of the same name would hide.
  static String rowNumber(List<StoredColumn> columns) {
    if (columns.stream().anyMatch(column -> column.name().equalsIgnoreCase(ROW_NUMBER))) {
      throw Failures.usage(
          "a table with a column " + ROW_NUMBER + " cannot be edited. Rename it with `inlay sql`.");
    }
    return ROW_NUMBER;
  }

  /// DuckDB takes every path for a glob.
  static String patternOf(Path file) {
    return file.toAbsolutePath()
        .toString()
        .replace("[", "[[]")
        .replace("*", "[*]")
        .replace("?", "[?]");
  }

  /// Returns the SQL for a column that can be named, but fails a query that uses its values.
  static String error(String message) {
    return "error(" + SqlText.literal(EngineException.OWN_MARK + message) + ")";
  }

  /// The columns that were not parsed keep their places, so that names resolve as they would in the
  /// whole table and a misspelt one gets the right hints.
  static View of(ParsedTable table, Needs needs, boolean isNumbered, Notes notes) {
    Contents contents = table.contents();
    List<StoredColumn> stored =
        contents.parsed().isEmpty()
            ? List.of()
            : StoredColumn.allOf(FooterReader.read(table.file(), false));
    Map<String, StoredColumn> parsed = new HashMap<>();
    for (StoredColumn column : stored) {
      parsed.put(column.storedName(), column);
    }
    StringJoiner select = new StringJoiner(", ", "SELECT ", " FROM ");
    Iterator<String> given = contents.columns().iterator();
    for (String name : SqlNames.of(contents.columns())) {
      StoredColumn column = parsed.get(given.next());
      select.add(
          (column == null ? UNFORESEEN : SqlText.name(column.name()))
              + " AS "
              + SqlText.name(name));
      if (column != null && needs.has(name)) {
        new StoredColumn(name, column.elements(), "").report(notes);
      }
    }
    if (isNumbered) {
      select
          .add("'' AS " + SqlText.name(FILE))
          .add((stored.isEmpty() ? "range" : rowNumber(stored)) + " AS " + SqlText.name(ROW));
    }
    List<Path> files = List.of(table.file());
    return new View(
        select
            + (stored.isEmpty()
                ? "range(" + contents.rows() + ")"
                : readParquet(files, stored, "")),
        files);
  }

  /// Returns the view with its nanosecond instants as microseconds, which alone have all of SQL's
  /// functions. A value that this would change is an error.
  View inMicroseconds(Database database) {
    StringJoiner replaced =
        new StringJoiner(", ", "SELECT * REPLACE (", ") FROM (" + select + ")")
            .setEmptyValue(select);
    for (List<String> column : database.execute("DESCRIBE " + select)) {
      if (column.get(1).equals(NANOSECOND_INSTANT)) {
        String name = SqlText.name(column.getFirst());
        String refusal =
            error(
                "column "
                    + Words.quote(column.getFirst())
                    + " has nanoseconds, which most of SQL's functions of time do not take. Cast it"
                    + " with ::timestamptz where you use one, which rounds to microseconds.");
        replaced.add(
            "CASE WHEN "
                + name
                + "::TIMESTAMPTZ::"
                + NANOSECOND_INSTANT
                + " <> "
                + name
                + " THEN "
                + refusal
                + " ELSE "
                + name
                + "::TIMESTAMPTZ END AS "
                + name);
      }
    }
    return new View(replaced.toString(), files);
  }
}
