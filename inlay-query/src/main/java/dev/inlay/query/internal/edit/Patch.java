package dev.inlay.query.internal.edit;

import static java.util.Objects.requireNonNull;

import dev.inlay.Column;
import dev.inlay.internal.batch.Types;
import dev.inlay.internal.batch.VectorBuilder;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.SqlText;
import dev.inlay.internal.common.Words;
import dev.inlay.query.internal.tables.Binding;
import dev.inlay.query.internal.tables.Query;
import dev.inlay.query.internal.tables.View;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// The rows that an edit changes, in the order of their files and numbers, with their new values. A
/// row that has those values already is left out, so that it keeps its spelling.
final class Patch implements AutoCloseable {
  static final String TABLE = "this";
  private static final Pattern NANOSECONDS = Pattern.compile(":\\d\\d\\.\\d{6}0*[1-9]");

  /// The file and the row's number come first in the query.
  private static final int FIRST_OLD = 2;

  private final Changes changes;
  private final RowStream rows;
  private final Tally tally;

  /// All of the table's columns, or only those that are set.
  final List<Column> old;

  /// The columns that are set, and then the added ones.
  final List<Column> targets = new ArrayList<>();

  private final List<Integer> oldOfSet = new ArrayList<>();
  private final List<Values> values = new ArrayList<>();
  private final boolean[] isChanged;
  private final boolean addsIntervals;
  private boolean hasRow;
  private String file = "";
  private long row = -1;

  /// @param isWhole whether to have the old values of all the columns
  /// @param isFolder whether the rows are of several files
  static Query queryOf(Changes changes, Binding table, boolean isWhole, boolean isFolder) {
    String numbers = SqlText.name(View.FILE) + ", " + SqlText.name(View.ROW);
    StringJoiner select = new StringJoiner(", ", "SELECT ", " FROM " + TABLE).add(numbers);
    if (isWhole) {
      select.add("* EXCLUDE (" + numbers + ")");
    } else {
      changes.sets().keySet().forEach(column -> select.add(TABLE + "." + SqlText.name(column)));
    }
    List<@Nullable Object> parameters = new ArrayList<>();
    int added = 0;
    for (Changes.Sql expression : changes.expressions()) {
      parameters.addAll(expression.parameters());
      if (added < changes.sets().size() + changes.adds().size()) {
        select.add("(\n" + expression.text() + "\n) AS \"new value " + added++ + "\"");
      }
    }
    String condition =
        changes.condition() != null
            ? changes.condition().text()
            : Boolean.toString(changes.picksRows());
    // A plain scan keeps its order, which spares a change of every row the sort.
    boolean keepsOrder =
        !isFolder
            && changes.condition() == null
            && !changes.mentions("\\b(select|from|over|in)\\b");
    return new Query(
        select
            + " WHERE (\n"
            + condition
            + "\n)"
            + (keepsOrder ? "" : " ORDER BY " + (isFolder ? "1, 2" : "2")),
        parameters,
        Map.of(TABLE, table));
  }

  /// @param untyped the columns whose type is that of their new values
  Patch(Changes changes, RowStream rows, Set<String> untyped, Tally tally) {
    this.changes = changes;
    this.rows = rows;
    this.tally = tally;
    this.addsIntervals =
        changes.sets().values().stream()
            .anyMatch(sql -> sql.text().matches("(?is).*\\binterval\\b.*"));
    int firstNew = rows.columns.size() - changes.sets().size() - changes.adds().size();
    this.old = rows.columns.subList(FIRST_OLD, firstNew);
    if (old.stream().anyMatch(column -> column.name().startsWith("new value 0"))) {
      throw Failures.usage("each expression must give one value.");
    }
    for (String column : changes.sets().keySet()) {
      oldOfSet.add(ColumnNames.positionOf("--set", column, old));
      Column target = old.get(oldOfSet.getLast());
      targets.add(
          untyped.contains(target.name())
              ? new Column(
                  target.name(), rows.columns.get(firstNew + targets.size()).type(), 0, null)
              : target);
    }
    for (String column : changes.adds().keySet()) {
      targets.add(new Column(column, rows.columns.get(firstNew + targets.size()).type(), 0, null));
    }
    this.isChanged = new boolean[targets.size()];
    advance();
  }

  List<Column> added() {
    return targets.subList(oldOfSet.size(), targets.size());
  }

  boolean hasRow() {
    return hasRow;
  }

  long row() {
    return row;
  }

  /// Whether the current row is in a file, and before another.
  ///
  /// @param path absolute; null for the only file
  boolean isBefore(@Nullable String path, long end) {
    return hasRow && row < end && (path == null || path.equals(file));
  }

  boolean deletes() {
    return changes.deletes();
  }

  boolean changes(int target) {
    return isChanged[target];
  }

  @Nullable String text(int target) {
    return values.get(target).text(rows.slot);
  }

  @Nullable String oldText(int column) {
    return rows.values.get(FIRST_OLD + column).text(rows.slot);
  }

  void copy(int target, VectorBuilder to) {
    values.get(target).copy(rows.slot, to);
  }

  void copyOld(int column, VectorBuilder to) {
    rows.values.get(FIRST_OLD + column).copy(rows.slot, to);
  }

  void advance() {
    boolean differs;
    do {
      hasRow = rows.next();
      differs = hasRow && take();
    } while (hasRow && !differs && !deletes() && added().isEmpty());
  }

  /// Returns whether a value that is set differs from the old one.
  private boolean take() {
    if (rows.slot == 0) {
      values.clear();
      for (Column target : targets) {
        values.add(rows.values.get(FIRST_OLD + old.size() + values.size()).as(target));
      }
    }
    String path = requireNonNull(rows.values.getFirst().text(rows.slot));
    if (path.equals(file) && rows.number(1) <= row) {
      throw Failures.usage("each expression must give one value for each row.");
    }
    file = path;
    row = rows.number(1);
    boolean differs = false;
    for (int i = 0; i < isChanged.length; i++) {
      isChanged[i] = i >= oldOfSet.size() || !Objects.equals(text(i), oldText(oldOfSet.get(i)));
      if (isChanged[i] && i < oldOfSet.size()) {
        differs = true;
        requireNanosecondsKept(i);
      }
    }
    tally.count(this, differs);
    return differs;
  }

  /// DuckDB rounds a timestamp to microseconds before it adds an interval.
  private void requireNanosecondsKept(int target) {
    String before =
        addsIntervals && !Types.isBytes(targets.get(target).type())
            ? oldText(oldOfSet.get(target))
            : null;
    if (before != null
        && NANOSECONDS.matcher(before).find()
        && !NANOSECONDS.matcher(String.valueOf(text(target))).find()) {
      throw Failures.badData(
          "column " + Words.quote(targets.get(target).name()),
          "an interval would round away the nanoseconds of " + before,
          "Add nanoseconds instead, as in make_timestamp_ns(epoch_ns(t) + 1000)");
    }
  }

  @Override
  public void close() {
    rows.close();
  }
}
