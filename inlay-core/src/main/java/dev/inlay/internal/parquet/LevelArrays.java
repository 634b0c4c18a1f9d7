package dev.inlay.internal.parquet;

import java.util.ArrayList;
import java.util.List;

/// The arrays for the levels at each depth. They are megabytes each, and as garbage they would make
/// the heap grow. A column is encoded depth first, so one pair per depth is enough.
final class LevelArrays {
  private final List<char[]> arrays = new ArrayList<>();

  char[] definition(int depth, int size) {
    return take(2 * depth, size);
  }

  char[] repetition(int depth, int size) {
    return take(2 * depth + 1, size);
  }

  private char[] take(int index, int size) {
    while (arrays.size() <= index) {
      arrays.add(new char[0]);
    }
    if (arrays.get(index).length < size) {
      arrays.set(index, new char[size + size / 8]);
    }
    return arrays.get(index);
  }
}
