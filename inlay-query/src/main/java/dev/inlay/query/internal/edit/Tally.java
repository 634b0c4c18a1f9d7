package dev.inlay.query.internal.edit;

import dev.inlay.Column;
import dev.inlay.DataType.Scalar;
import dev.inlay.Note;
import dev.inlay.query.Edited;
import dev.inlay.query.Preview;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Counts the rows of an edit, and keeps the first ones as they were and will be.
final class Tally {
  private final Changes changes;
  private final int mostShown;
  private final List<List<@Nullable String>> lines = new ArrayList<>();
  private final List<Column> columns = new ArrayList<>();
  private long changed;
  private long unchanged;
  private long deleted;
  private long appended;
  private long concerned;

  Tally(Changes changes, int mostShown) {
    this.changes = changes;
    this.mostShown = mostShown;
  }

  long deleted() {
    return deleted;
  }

  long appended() {
    return appended;
  }

  void count(Patch patch, boolean differs) {
    deleted += patch.deletes() ? 1 : 0;
    changed += differs ? 1 : 0;
    unchanged += !differs && !changes.sets().isEmpty() ? 1 : 0;
    if ((differs || patch.deletes() || !patch.added().isEmpty()) && concerned++ < mostShown) {
      Map<String, @Nullable String> row = new HashMap<>();
      for (int i = 0; i < patch.old.size(); i++) {
        row.put(patch.old.get(i).name(), patch.oldText(i));
      }
      show(
          patch.deletes() ? "deleted" : "before",
          row,
          Stream.concat(patch.targets.stream(), patch.old.stream()));
      for (int i = 0; i < patch.targets.size(); i++) {
        row.put(patch.targets.get(i).name(), patch.text(i));
      }
      if (!patch.deletes()) {
        show("after", row, Stream.empty());
      }
    }
  }

  void countAppended(List<Values> values, int slot) {
    appended++;
    if (concerned++ < mostShown) {
      Map<String, @Nullable String> row = new HashMap<>();
      values.forEach(column -> row.put(column.column.name(), column.text(slot)));
      show("appended", row, values.stream().map(column -> column.column));
    }
  }

  private void show(String what, Map<String, @Nullable String> row, Stream<Column> order) {
    if (columns.isEmpty()) {
      order.distinct().forEach(columns::add);
    }
    List<@Nullable String> line = new ArrayList<>(List.of(what));
    columns.forEach(column -> line.add(row.getOrDefault(column.name(), "")));
    lines.add(line);
  }

  Edited report(List<Note> notes) {
    List<Column> shown =
        Stream.concat(Stream.of(new Column("", Scalar.STRING, 0, null)), columns.stream()).toList();
    return new Edited(
        changed, unchanged, deleted, appended, notes, new Preview(shown, lines, lines.size()));
  }
}
