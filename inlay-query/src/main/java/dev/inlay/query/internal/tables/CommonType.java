package dev.inlay.query.internal.tables;

import dev.inlay.internal.common.Words;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;

/// The types that one column has in several files. DuckDB would cast them to a common one even
/// where that rounds, so each is cast here only where nothing can be lost.
final class CommonType {
  private static final Set<String> INTEGERS =
      Set.of("TINYINT", "SMALLINT", "INTEGER", "BIGINT", "UTINYINT", "USMALLINT", "UINTEGER");
  private static final Set<String> REALS = Set.of("FLOAT", "DOUBLE");
  private static final Set<Set<String>> TWO_UNITS =
      Set.of(
          Set.of("TIMESTAMP", "TIMESTAMP_NS"),
          Set.of("TIMESTAMP WITH TIME ZONE", "TIMESTAMPTZ_NS"));
  private static final long LAST_EXACT_INTEGER = 1L << 53;

  /// The first file that has each type.
  private final Map<String, String> types = new LinkedHashMap<>();

  void add(String type, String file) {
    // A column of nothing but nulls takes any type.
    if (!type.equals("\"NULL\"")) {
      types.putIfAbsent(type, file);
    }
  }

  /// Returns the SQL for a column's values in one file, under the common type.
  String cast(String column, String values) {
    Set<String> others = new HashSet<>(types.keySet());
    others.removeAll(INTEGERS);
    if (types.size() < 2 || others.isEmpty()) {
      return values;
    }
    if (TWO_UNITS.contains(types.keySet())) {
      return values + (types.containsKey("TIMESTAMP_NS") ? "::TIMESTAMP_NS" : "::TIMESTAMPTZ_NS");
    }
    StringJoiner found =
        new StringJoiner(
            " but ",
            "column " + Words.quote(column) + " is ",
            ", and no type holds all its values. Query the files as separate tables, and cast the"
                + " column.");
    types.forEach((type, file) -> found.add(Words.printable(type + " in " + file)));
    String refusal = View.error(found.toString());
    return REALS.containsAll(others)
        ? "CASE WHEN typeof("
            + values
            + ") = 'BIGINT' AND "
            + values
            + " NOT BETWEEN -"
            + LAST_EXACT_INTEGER
            + " AND "
            + LAST_EXACT_INTEGER
            + " THEN "
            + refusal
            + " ELSE "
            + values
            + "::DOUBLE END"
        : refusal;
  }
}
