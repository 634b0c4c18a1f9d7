package dev.inlay.query.internal.sql;

import dev.inlay.internal.common.ColumnNames;
import java.util.ArrayList;
import java.util.List;

/// The names under which columns are known to SQL. DuckDB would rename the odd ones in ways of its
/// own, and say nothing.
public final class SqlNames {
  private SqlNames() {}

  /// Names the unnamed and numbers the repeats, as a CSV header's are.
  public static List<String> of(List<String> given) {
    List<String> names = new ArrayList<>();
    for (String name : given) {
      names.add(name.isEmpty() ? ColumnNames.positional(names.size()) : name.replace('\0', '_'));
    }
    return ColumnNames.unique(names);
  }
}
