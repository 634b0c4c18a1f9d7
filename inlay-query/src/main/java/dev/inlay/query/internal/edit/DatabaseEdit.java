package dev.inlay.query.internal.edit;

import dev.inlay.Column;
import dev.inlay.Format;
import dev.inlay.Inlay;
import dev.inlay.Source;
import dev.inlay.WriteOptions;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.io.Output;
import dev.inlay.internal.pipeline.Export;
import dev.inlay.internal.pipeline.Jobs;
import dev.inlay.internal.stored.StoredFormat;
import dev.inlay.internal.stored.StoredTable;
import dev.inlay.internal.stored.TableInPlace;
import dev.inlay.query.internal.tables.Binding;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Edits an SQLite table where it lies. The rows that may be concerned are typed as for any query,
/// so an expression means what it does for every other format.
record DatabaseEdit(Editing editing, Changes changes, TableInPlace table) {
  static void run(Editing editing) {
    StoredFormat format = StoredFormat.of(Format.SQLITE);
    requireNoSecondReader(editing);
    try (Output copy =
        editing.destination instanceof Destination.Copy
            ? Output.at(editing.target(), editing.overwrites())
            : null) {
      Path file = copy == null ? editing.path : copy.newPath();
      if (copy != null) {
        format.copy(editing.requestFor(editing.path), file);
      }
      try (TableInPlace table = format.edit(editing.requestFor(file))) {
        new DatabaseEdit(editing, editing.changes, table).run();
      }
      if (copy != null) {
        copy.publish(file);
      }
    }
  }

  /// Closing the file anywhere in this process would drop the transaction's locks.
  private static void requireNoSecondReader(Editing editing) {
    Source appended = editing.changes.appended();
    if (editing.changes.mentions(
            "(from|join)\\s+'?[^'\\s]*" + Pattern.quote(String.valueOf(editing.path.getFileName())))
        || (appended != null
            && appended.inputs().listed().files().stream()
                .anyMatch(file -> file.isAt(editing.path)))) {
      throw Failures.usage(
          "a database cannot be read by its name while it is edited. A subquery knows the table as:"
              + " this");
    }
  }

  private void run() {
    Changes.Sql condition = changes.condition();
    StoredTable.Cells cells =
        table.pick(
            !changes.picksRows()
                ? null
                : condition == null || changes.mentions("\\b" + Patch.TABLE + "\\b")
                    ? List.of()
                    : Bounds.of(condition, editing.context));
    Path picked = editing.context.store().newPath(".parquet");
    try (Export export = Export.to(picked, WriteOptions.defaults())) {
      Jobs.convert(cells, editing.source.settings(), export);
    }
    changes.requireFit(cells.names());
    try (Patch patch =
        editing.patch(Binding.numbered(Inlay.read(picked)), true, new Notes(), editing.tally)) {
      patch.added().forEach(table::add);
      for (; patch.hasRow(); patch.advance()) {
        change(patch);
      }
      editing.append(
          patch.old,
          (values, slot) ->
              table.insert(
                  patch.old,
                  values.stream().<@Nullable String>map(column -> column.text(slot)).toList()));
    }
    cells.names().stream().filter(column -> changes.nameOf(column) == null).forEach(table::drop);
    for (String column : cells.names()) {
      String name = changes.nameOf(column);
      if (name != null && !name.equals(column)) {
        table.rename(column, name);
      }
    }
    if (!editing.isDry()) {
      table.commit();
    }
  }

  private void change(Patch patch) {
    if (patch.deletes()) {
      table.delete(patch.row());
      return;
    }
    List<Column> columns = new ArrayList<>();
    List<@Nullable String> values = new ArrayList<>();
    for (int i = 0; i < patch.targets.size(); i++) {
      if (patch.changes(i)) {
        columns.add(patch.targets.get(i));
        values.add(patch.text(i));
      }
    }
    table.update(patch.row(), columns, values);
  }
}
