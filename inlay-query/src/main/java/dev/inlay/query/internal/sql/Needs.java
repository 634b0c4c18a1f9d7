package dev.inlay.query.internal.sql;

import dev.inlay.internal.common.ColumnNames;
import java.util.Set;

/// The columns that a query may use of one table.
///
/// @param names in lower case; every name in the query, whichever table it may be of
public record Needs(boolean isAll, Set<String> names) {
  public static final Needs ALL = new Needs(true, Set.of());

  public boolean has(String column) {
    return isAll || names.contains(ColumnNames.fold(column));
  }
}
