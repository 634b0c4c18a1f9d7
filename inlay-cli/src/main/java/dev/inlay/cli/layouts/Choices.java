package dev.inlay.cli.layouts;

import dev.inlay.ColumnProfile;
import dev.inlay.Profile;
import dev.inlay.internal.batch.Types;
import dev.inlay.internal.common.SqlText;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.profile.Scale;
import java.util.Comparator;
import java.util.List;

/// The columns and the row that the tasks work on.
///
/// @param summed also sorts the rows
/// @param sumsLengths whether the table has no numbers, so that the lengths of values are summed
/// @param row counted from 1
public record Choices(String summed, boolean sumsLengths, String grouped, String joined, long row) {
  /// Sums and sorts by the number with the most values, joins on the column that is most like a
  /// key, and groups by the one with the fewest values beyond two.
  static Choices of(Profile profile) {
    List<ColumnProfile> all =
        profile.columns().stream()
            .filter(column -> column.depth() == 0 && !column.name().equals(Sampler.KEY))
            .toList();
    List<ColumnProfile> rising =
        all.stream().sorted(Comparator.comparingLong(Choices::distinctOf)).toList();
    ColumnProfile number =
        rising.reversed().stream()
            .filter(column -> Types.isNumber(column.type()) && column.count() > 0)
            .findFirst()
            .orElse(null);
    ColumnProfile key =
        rising.reversed().stream()
            .filter(column -> Scale.of(column.type()) != Scale.REAL && distinctOf(column) > 1)
            .findFirst()
            .orElse(rising.getLast());
    ColumnProfile group =
        rising.stream()
            .filter(column -> distinctOf(column) > 2)
            .findFirst()
            .orElse(rising.getLast());
    String summed = (number != null ? number : key).name();
    return new Choices(summed, number == null, group.name(), key.name(), (profile.rows() + 1) / 2);
  }

  private static long distinctOf(ColumnProfile column) {
    return column.distinct() == null ? 0 : column.distinct().value();
  }

  /// Returns the query of a task, for which the table is `t`.
  ///
  /// A sum of doubles depends on their order in its last digits, so only the first ten are
  /// compared. Values that cancel out would leave no others, so their sizes are summed.
  String sqlOf(Task task) {
    String values = SqlText.name(summed);
    return switch (task) {
      case SUM ->
          "SELECT printf('%.10g', fsum("
              + (sumsLengths ? "length(" + values + "::VARCHAR)" : "abs(" + values + "::DOUBLE)")
              + ")) FROM t";
      case TOP_100 -> sqlOf(Task.SORT) + " LIMIT 100";
      case SORT -> "FROM t ORDER BY " + values + " DESC";
      case GROUP ->
          "SELECT "
              + SqlText.name(grouped)
              + " AS value, count(*) AS n FROM t GROUP BY 1 ORDER BY 1";
      case JOIN ->
          "SELECT count(*) AS n, count(t."
              + values
              + ") AS filled, sum(totals.n) AS pairs FROM t JOIN (SELECT "
              + SqlText.name(joined)
              + " AS value, count(*) AS n FROM t GROUP BY 1) totals ON t."
              + SqlText.name(joined)
              + " = totals.value";
      case WRITE, READ_ALL, FETCH_ROW, UPDATE_ROW ->
          throw new IllegalArgumentException(task + " is no query");
    };
  }

  /// Says what a task does, in words.
  String describe(Task task) {
    return switch (task) {
      case WRITE -> "from Arrow, synced to disk";
      case READ_ALL -> "every value, typed";
      case SUM -> (sumsLengths ? "of the lengths of " : "of the sizes of ") + Words.quote(summed);
      case TOP_100, SORT -> "whole rows by " + Words.quote(summed);
      case GROUP -> "rows counted by " + Words.quote(grouped);
      case JOIN -> "each row with the count of its " + Words.quote(joined);
      case FETCH_ROW -> "number " + Words.number(row);
      case UPDATE_ROW -> "the same, found by an added column of row numbers, which is SQLite's key";
    };
  }
}
