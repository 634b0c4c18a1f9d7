package dev.inlay.internal.source;

import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// What an edit does to the columns of a text table.
///
/// @param keys the columns, as the text names them
/// @param names for each its new name, or null if it is dropped
public record Reshape(List<String> keys, List<@Nullable String> names, List<Added> added) {
  /// A new column.
  ///
  /// @param width for fixed-width text, the characters of its longest value
  /// @param extraBytes and the most bytes that a value has beyond its characters
  public record Added(String name, boolean isNumber, int width, int extraBytes) {}

  public boolean drops(int column) {
    return column < names.size() && names.get(column) == null;
  }

  /// Returns null unless a column is renamed.
  public @Nullable String newName(int column) {
    return column < names.size() && !keys.get(column).equals(names.get(column))
        ? names.get(column)
        : null;
  }

  public boolean changesRows() {
    return !added.isEmpty() || IntStream.range(0, names.size()).anyMatch(this::drops);
  }

  public boolean renames() {
    return IntStream.range(0, names.size()).anyMatch(column -> newName(column) != null);
  }
}
