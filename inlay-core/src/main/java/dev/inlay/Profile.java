package dev.inlay;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.profile.ProfileJson;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What a table holds, column by column.
///
/// @param columns each column, followed by the fields and items inside it
/// @param firstRows a cell for each top-level column, spelled as in CSV and cut if it is long; null
///   for a null
/// @param notes what the reader decided on the way
public record Profile(
    long rows,
    List<ColumnProfile> columns,
    List<List<@Nullable String>> firstRows,
    List<Note> notes) {
  public Profile {
    columns = List.copyOf(columns);
    firstRows = List.copyOf(firstRows);
    notes = List.copyOf(notes);
  }

  /// Returns the column or field of a name, in any letter case.
  ///
  /// @throws InlayException if there is none
  public ColumnProfile column(String name) {
    for (ColumnProfile column : columns) {
      if (column.name().equalsIgnoreCase(name)) {
        return column;
      }
    }
    throw Failures.noSuchColumn("column", name, columns.stream().map(ColumnProfile::name).toList());
  }

  /// Returns what `inlay profile --json` prints.
  public String toJson() {
    return ProfileJson.of(this);
  }
}
