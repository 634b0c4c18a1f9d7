package dev.inlay.internal.stored;

import dev.inlay.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A table that is changed where it lies, in one transaction. Closing it without [#commit] leaves
/// it as it was. Values are spelled as `ValuePrinter` spells them, with null for a null.
public interface TableInPlace extends AutoCloseable {
  /// What every row that meets a condition has: a column in a relation to some constants.
  ///
  /// @param operator `IN`, `<`, `<=`, `>` or `>=`
  /// @param values each a `Long` or a `String`
  record Bound(String column, String operator, List<Object> values) {}

  /// Reads the rows that may meet all of some bounds, and a few more that show the types. They are
  /// known by their order from then on, counted from 0.
  ///
  /// @param bounds null where no row is to be changed
  StoredTable.Cells pick(@Nullable List<Bound> bounds);

  void add(Column column);

  /// Sets some columns of a picked row.
  void update(long row, List<Column> columns, List<@Nullable String> values);

  void delete(long row);

  void insert(List<Column> columns, List<@Nullable String> values);

  void drop(String column);

  void rename(String column, String name);

  void commit();

  @Override
  void close();
}
