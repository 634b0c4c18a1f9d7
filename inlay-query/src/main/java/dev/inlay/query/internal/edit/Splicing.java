package dev.inlay.query.internal.edit;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.TypeNames;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.io.Splicer;
import dev.inlay.internal.pipeline.TextLayout;
import dev.inlay.internal.source.RecordEditor;
import dev.inlay.internal.source.Reshape;
import dev.inlay.internal.text.Cell;
import dev.inlay.internal.text.TextTable;
import dev.inlay.internal.typing.Habit;
import dev.inlay.internal.typing.Plan;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Takes a patch through the records of a text, and spells each new value as its column does.
final class Splicing {
  private static final int SAMPLED_ROWS = 1000;
  private static final int SAMPLED_CELLS = 50_000;
  private static final int SHARED_CELLS = 4000;

  /// Editors look back a little from a record.
  private static final int KEPT_BEHIND_BYTES = 64 << 10;

  private final Editing editing;
  private final Patch patch;
  private final TextLayout layout;
  private final List<@Nullable Plan> plans;
  private final Reshape reshape;
  private final RecordEditor records;
  private final Charset encoding;
  private final List<List<Cell>> sample = new ArrayList<>();

  /// By the positions of the columns, the added ones last.
  private final Map<Integer, Habit> habits = new HashMap<>();

  private final List<Integer> setColumns = new ArrayList<>();
  private long lastRowAt = -1;
  private long passed;
  private long deleted;

  Splicing(
      Editing editing,
      Patch patch,
      TextLayout layout,
      List<@Nullable Plan> plans,
      Reshape reshape,
      RecordEditor records,
      Charset encoding) {
    this.editing = editing;
    this.patch = patch;
    this.layout = layout;
    this.plans = plans;
    this.reshape = reshape;
    this.records = records;
    this.encoding = encoding;
    for (String name : editing.changes.sets().keySet()) {
      setColumns.add(
          plans.indexOf(
              layout
                  .plan()
                  .children()
                  .get(ColumnNames.positionOf("--set", name, layout.plan().columns()))));
    }
  }

  void run(ByteSource bytes, Splicer text) {
    boolean changesAll = reshape.changesRows() || (reshape.renames() && records.namesEachCell());
    layout.locate(
        bytes,
        (first, rows) -> {
          if (first == 0) {
            start(rows);
          }
          passed = first + rows.rows();
          for (long row = first; changesAll ? row < passed : patch.isBefore(null, passed); row++) {
            row = changesAll ? row : patch.row();
            edit(row, rows.positionOf((int) (row - first)));
          }
          lastRowAt = rows.positionOf(rows.rows() - 1);
          text.keepUpTo(lastRowAt);
          bytes.release(lastRowAt - KEPT_BEHIND_BYTES);
          return changesAll || patch.hasRow() || editing.changes.appended() != null;
        });
    if (patch.hasRow()) {
      throw Failures.changedWhileRead(editing.name());
    }
    if (lastRowAt < 0) {
      records.reshapeHeader();
    } else {
      records.open(lastRowAt);
    }
    editing.append(layout.plan().columns(), this::append);
    text.keepRest();
  }

  private void start(TextTable rows) {
    for (int row = 0;
        row < Math.min(rows.rows(), Math.clamp(SAMPLED_CELLS / plans.size(), 1, SAMPLED_ROWS));
        row++) {
      sample.add(List.copyOf(records.open(rows.positionOf(row))));
    }
    records.reshapeHeader();
  }

  private void edit(long row, long position) {
    List<Cell> old = records.open(position);
    boolean isPatched = patch.isBefore(null, row + 1);
    if (isPatched && patch.deletes()) {
      records.delete(row == deleted++);
    } else {
      Map<Integer, Cell> changed = new HashMap<>();
      for (int i = 0; isPatched && i < setColumns.size(); i++) {
        if (patch.changes(i)) {
          changed.put(
              setColumns.get(i),
              spell(setColumns.get(i), patch.text(i), old.get(setColumns.get(i))));
        }
      }
      List<Cell> added = new ArrayList<>();
      for (int i = 0; i < reshape.added().size(); i++) {
        added.add(
            spell(
                plans.size() + i, isPatched ? patch.text(setColumns.size() + i) : null, Cell.NULL));
      }
      records.rewrite(changed, added);
    }
    if (isPatched) {
      patch.advance();
    }
  }

  private void append(List<Values> values, int slot) {
    List<Cell> cells = new ArrayList<>();
    values.forEach(column -> cells.add(spell(cells.size(), column.text(slot), Cell.NULL)));
    records.append(cells, passed++ == deleted);
  }

  private Cell spell(int column, @Nullable String plain, Cell old) {
    if (plain != null && !encoding.equals(UTF_8) && !encoding.newEncoder().canEncode(plain)) {
      throw Failures.badData(
          editing.name(),
          Words.quote(plain) + " has a character that " + encoding + " lacks",
          "Choose another value, or convert the file to UTF-8");
    }
    return habits.computeIfAbsent(column, this::habitOf).spell(plain, old);
  }

  private Habit habitOf(int column) {
    List<Cell> all = sample.stream().flatMap(List::stream).limit(SHARED_CELLS).toList();
    int target =
        column >= plans.size()
            ? setColumns.size() + column - plans.size()
            : setColumns.indexOf(column);
    boolean isNew =
        column >= plans.size()
            || (target >= 0
                && !TypeNames.outline(patch.targets.get(target).type())
                    .equals(TypeNames.outline(requireNonNull(plans.get(column)).column().type())));
    return isNew
        ? Habit.ofNew(
            patch.targets.get(target), layout.plan(), layout.rules(), layout.source().syntax(), all)
        : Habit.of(
            requireNonNull(plans.get(column)),
            layout.rules(),
            layout.source().syntax(),
            sample.stream().map(row -> row.get(column)).toList(),
            all);
  }
}
