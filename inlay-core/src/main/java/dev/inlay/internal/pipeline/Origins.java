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
  /// @param textBytes about how much text it has
  /// @param filled the columns that have any value in these rows
  record Origin(Part part, Cursor start, long end, long textBytes, int rows, Set<String> filled) {
    private Origin with(Part otherPart, Set<String> otherFilled) {
      return new Origin(otherPart, start, end, textBytes, rows, otherFilled);
    }
  }

  private final List<Origin> origins = new ArrayList<>();

  void add(Part part, Cursor start, long end, long textBytes, TextTable table) {
    if (table.rows() == 0) {
      return;
    }
    Set<String> filled = new HashSet<>();
    for (Map.Entry<String, TextNode> column : table.root().fields().entrySet()) {
      if (column.getValue().hasValues()) {
        filled.add(column.getKey());
      }
    }
    add(new Origin(part, start, end, textBytes, table.rows(), filled));
  }

  /// Ranges share one set for as long as it stands.
  private void add(Origin next) {
    boolean same = !origins.isEmpty() && origins.getLast().filled.equals(next.filled);
    origins.add(same ? next.with(next.part, origins.getLast().filled) : next);
  }

  void addAll(Origins later) {
    later.origins.forEach(this::add);
  }

  /// Gives the ranges from one on the way in which their input is to be read again.
  void settle(int first, Part part) {
    origins.subList(first, origins.size()).replaceAll(origin -> origin.with(part, origin.filled));
  }

  Origin get(int index) {
    return origins.get(index);
  }

  boolean endsInput(int index) {
    return index < 0
        || index + 1 == origins.size()
        || !get(index + 1).part.input().equals(get(index).part.input());
  }

  boolean isWholeInput(int index) {
    return endsInput(index - 1) && endsInput(index);
  }

  int size() {
    return origins.size();
  }

  void truncate(int size) {
    origins.subList(size, origins.size()).clear();
  }
}
