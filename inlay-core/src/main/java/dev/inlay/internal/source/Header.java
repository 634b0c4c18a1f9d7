package dev.inlay.internal.source;

import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.text.TextNode;
import dev.inlay.internal.text.TextTable;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// The names of columns that are told by position.
///
/// @param given the names as they stand, trimmed; empty for a column without one
/// @param names unique names
public record Header(List<String> given, List<String> names) {
  /// Trims each name, unless a schema lists it as it stands.
  public static Header of(List<String> cells, Input input, ReadSettings.Typing typing) {
    return of(cells, input, new HashSet<>(ColumnNames.of(typing.schema())));
  }

  private static Header of(List<String> cells, Input input, Set<String> listed) {
    if (cells.size() > Limits.COLUMNS + 1) {
      throw Failures.tooManyColumns(input.name());
    }
    List<String> given = new ArrayList<>();
    List<String> names = new ArrayList<>();
    for (String cell : cells) {
      given.add(listed.contains(cell) ? cell : cell.strip());
      names.add(given.getLast().isEmpty() ? ColumnNames.positional(names.size()) : given.getLast());
    }
    return new Header(given, ColumnNames.unique(names));
  }

  public static Header unnamed(int width, Input input) {
    return of(Collections.nCopies(width, ""), input, Set.of());
  }

  /// The number of columns up to the last one that has a name.
  public int namedWidth() {
    int width = given.size();
    while (width > 0 && given.get(width - 1).isEmpty()) {
      width--;
    }
    return width;
  }

  /// Adds the columns to an empty table, and returns them.
  public TextNode[] declareIn(TextTable table) {
    TextNode[] columns = new TextNode[names.size()];
    int named = namedWidth();
    for (int i = 0; i < columns.length; i++) {
      columns[i] = table.root().field(names.get(i), i);
      columns[i].setMayBePadding(i >= named);
    }
    return columns;
  }

  public void reportRenamed(Notes notes) {
    for (int i = 0; i < names.size(); i++) {
      if (!given.get(i).isEmpty() && !given.get(i).equals(names.get(i))) {
        notes.addColumn(NoteKind.RENAMED, given.get(i), "now " + Words.printable(names.get(i)));
      }
    }
  }
}
