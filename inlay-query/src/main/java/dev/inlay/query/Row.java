package dev.inlay.query;

import static java.util.Objects.requireNonNull;

import dev.inlay.Column;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// One row of a result. It stays valid after the query has gone on or been closed.
///
/// | type | Java class |
/// | --- | --- |
/// | bool | `Boolean` |
/// | any integer | `Long` |
/// | float32, double, decimal | `Float`, `Double`, `BigDecimal` |
/// | date, time, timestamp, timestamptz | `LocalDate`, `LocalTime`, `LocalDateTime`, `Instant` |
/// | string, json, binary | `String`, `String`, `byte[]` |
/// | list, map, struct | `List`, `Map`, `Map` |
public final class Row {
  private final List<Column> columns;
  private final Map<String, Integer> positions;
  private final List<@Nullable Object> values;

  Row(List<Column> columns, Map<String, Integer> positions, List<@Nullable Object> values) {
    this.columns = columns;
    this.positions = positions;
    this.values = values;
  }

  /// Returns the values in the order of the columns.
  public List<@Nullable Object> values() {
    return Collections.unmodifiableList(values);
  }

  /// Returns the value of a column, counted from 0.
  public @Nullable Object get(int column) {
    return values.get(column);
  }

  /// Returns the value of a column, named in any letter case.
  public @Nullable Object get(String column) {
    return get(positionOf(column));
  }

  /// Returns a value as its class. A whole number, such as a sum of integers, is also a `Long` and
  /// an `Integer` where it fits.
  public <T> @Nullable T get(int column, Class<T> type) {
    Object value = get(column);
    try {
      Object whole =
          value instanceof BigDecimal sum && (type == Long.class || type == Integer.class)
              ? (Object) sum.longValueExact()
              : value;
      return type.cast(
          type == Integer.class && whole instanceof Long wide
              ? (Object) Math.toIntExact(wide)
              : whole);
    } catch (ClassCastException | ArithmeticException _) {
      throw Failures.usage(
          "column "
              + Words.quote(columns.get(column).name())
              + " has a "
              + requireNonNull(value).getClass().getSimpleName()
              + " that is no "
              + type.getSimpleName()
              + ".");
    }
  }

  /// The same, by name.
  public <T> @Nullable T get(String column, Class<T> type) {
    return get(positionOf(column), type);
  }

  private int positionOf(String column) {
    Integer position = positions.get(ColumnNames.fold(column));
    if (position == null) {
      throw Failures.noSuchColumn("get", column, columns.stream().map(Column::name).toList());
    }
    return position;
  }

  @Override
  public String toString() {
    return values.toString();
  }
}
