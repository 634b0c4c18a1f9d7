package dev.inlay.internal.pipeline;

import dev.inlay.Column;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.typing.Plan;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The part of a table that a job is to give. Names match in any letter case.
public final class Wanted {
  public static final Wanted ALL = new Wanted(null, false, Long.MAX_VALUE);

  private final @Nullable List<String> columns;
  private final boolean mustExist;
  private final long rows;
  private final boolean sharesOptions;

  /// The keys in the input that may have become one of the columns, in lower case.
  private final Set<String> keys = new HashSet<>();

  private Wanted(@Nullable List<String> columns, boolean mustExist, long rows) {
    this(columns, mustExist, rows, false);
  }

  private Wanted(
      @Nullable List<String> columns, boolean mustExist, long rows, boolean sharesOptions) {
    this.sharesOptions = sharesOptions;
    this.columns = columns;
    this.mustExist = mustExist;
    this.rows = rows;
    for (String name : columns == null ? List.<String>of() : columns) {
      keys.add(ColumnNames.fold(name));
      keys.add(ColumnNames.fold(ColumnNames.withoutNumber(name)));
    }
  }

  /// These columns, in this order.
  public static Wanted exactly(List<String> columns) {
    return new Wanted(columns, true, Long.MAX_VALUE);
  }

  /// Those of these columns that the table has.
  public static Wanted anyOf(Collection<String> columns) {
    return new Wanted(List.copyOf(columns), false, Long.MAX_VALUE);
  }

  /// At least this many rows from the start, typed by those that were read.
  public static Wanted firstRows(long rows) {
    return new Wanted(null, false, rows);
  }

  /// The same of one table among others, whose columns the options may name too.
  public Wanted amongOthers() {
    return new Wanted(columns, mustExist, rows, true);
  }

  boolean sharesOptions() {
    return sharesOptions;
  }

  long rows() {
    return rows;
  }

  boolean isEveryColumn() {
    return columns == null;
  }

  public boolean hasKey(String key) {
    return columns == null || keys.contains(ColumnNames.fold(key));
  }

  /// Returns the plan of the wanted columns alone.
  Plan pick(Plan table) {
    if (columns == null) {
      return table;
    }
    List<Plan> picked = new ArrayList<>();
    for (int position : positionsIn(table.columns())) {
      picked.add(table.children().get(position));
    }
    return table.withFields(picked);
  }

  /// Returns where a table has the wanted columns, in the order in which they are wanted.
  List<Integer> positionsIn(List<Column> table) {
    Map<String, Integer> byName = new LinkedHashMap<>();
    for (int position = 0; position < table.size(); position++) {
      byName.put(ColumnNames.fold(table.get(position).name()), position);
    }
    if (columns == null) {
      return List.copyOf(byName.values());
    }
    List<Integer> positions = new ArrayList<>();
    for (String name : columns) {
      Integer position = byName.remove(ColumnNames.fold(name));
      if (position != null) {
        positions.add(position);
      }
    }
    return positions;
  }

  void requireAmong(List<String> names) {
    if (mustExist && columns != null) {
      ColumnNames.requireAmong("--select", columns, names);
    }
  }
}
