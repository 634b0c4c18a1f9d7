package dev.inlay.query.internal.tables;

import dev.inlay.InlayException;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.SqlText;
import dev.inlay.internal.common.Words;
import dev.inlay.query.internal.duck.Database;
import java.nio.file.Path;
import java.util.List;

/// INT96, Spark's usual timestamp, holds nanoseconds of any year. DuckDB gives either microseconds,
/// or nanoseconds with far years as infinity, so the values must say which loses nothing.
final class Int96Probe {
  private static final String AS_NANOS = ", int96_as = 'timestamp_ns'";

  private final Database database;
  private boolean hasNanos;
  private boolean hasFarYears;

  Int96Probe(Database database) {
    this.database = database;
  }

  /// Scans a top-level column if it is INT96 or has any inside.
  void look(Path file, List<StoredColumn> columns, StoredColumn column) {
    if (!column.hasInt96()) {
      return;
    }

    List<String> found =
        scan(
            column.isFlat()
                ? "bool_or(epoch_ns(c) % 1000 <> 0), bool_or(isinf(c))"
                : "bool_or(regexp_matches(c::VARCHAR, ':\\d\\d\\.\\d{7}')),"
                    + " bool_or(contains(c::VARCHAR, 'infinity'))",
            file,
            columns,
            column,
            AS_NANOS);
    boolean isFar = found.get(1).equals("true");
    hasNanos |= found.get(0).equals("true");
    hasFarYears |= isFar;
    if (hasNanos && hasFarYears) {
      throw refusal(
          file,
          column,
          "have both nanoseconds and years outside 1678 to 2261, which no one type holds");
    }
    // Writers and readers wrap such years around, each in its own way.
    if (isFar
        && scan(
                "bool_or(regexp_matches(c::VARCHAR, '\\(BC\\)|\\d{5}-\\d\\d-'))",
                file, columns, column, "")
            .contains("true")) {
      throw refusal(file, column, "have years outside 1 to 9999, on which readers disagree");
    }
  }

  private List<String> scan(
      String aggregates,
      Path file,
      List<StoredColumn> columns,
      StoredColumn column,
      String option) {
    String values =
        "SELECT "
            + SqlText.name(column.name())
            + " AS c FROM "
            + View.readParquet(List.of(file), columns, option);
    return database.execute("SELECT " + aggregates + " FROM (" + values + ")").getFirst();
  }

  private static InlayException refusal(Path file, StoredColumn column, String problem) {
    return Failures.badData(
        Words.printable(file.toString()) + ", column " + Words.quote(column.name()),
        "the INT96 timestamps " + problem,
        "Leave the column out, or have the writer store microseconds");
  }

  /// Returns what to add to `read_parquet`.
  String option() {
    return hasNanos ? AS_NANOS : "";
  }
}
