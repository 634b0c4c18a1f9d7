package dev.inlay.internal.pipeline;

import dev.inlay.internal.source.Cursor;
import dev.inlay.internal.text.TextNode;
import dev.inlay.internal.text.TextTable;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// The ranges with rows that the first pass accepted, in order, so that they can be read again.
final class Origins {
  /// @param filled the columns that have any value in these rows
  record Origin(Part part, Cursor start, long end, int rows, Set<String> filled) {}

  private final List<Origin> origins = new ArrayList<>();

  void add(Part part, Cursor start, long end, TextTable table) {
    if (table.rows() == 0) {
      return;
    }
    Set<String> filled = new HashSet<>();
    for (Map.Entry<String, TextNode> column : table.root().fields().entrySet()) {
      if (column.getValue().hasValues()) {
        filled.add(column.getKey());
      }
    }
    add(new Origin(part, start, end, table.rows(), filled));
  }

  /// Ranges share one set for as long as it stands.
  private void add(Origin next) {
    boolean same = !origins.isEmpty() && origins.getLast().filled.equals(next.filled);
    origins.add(
        same
            ? new Origin(next.part, next.start, next.end, next.rows, origins.getLast().filled)
            : next);
  }

  Origin get(int index) {
    return origins.get(index);
  }

  int size() {
    return origins.size();
  }

  void truncate(int size) {
    origins.subList(size, origins.size()).clear();
  }

  void addAll(Origins later) {
    for (Origin origin : later.origins) {
      add(origin);
    }
  }
}
