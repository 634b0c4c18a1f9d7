package dev.inlay.internal.pipeline;

import dev.inlay.internal.io.Input;
import dev.inlay.internal.source.TextSource;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// One input of a table, and how it is read.
///
/// @param folderValues columns that have one value in all of this input
/// @param parsed which columns to parse, by their keys
record Part(
    TextSource source, Map<String, @Nullable String> folderValues, Predicate<String> parsed) {
  /// Orders fields by input first, and then by their position in it.
  static final int POSITION_BITS = 44;

  /// A position after those of all inputs.
  static final long AFTER_ALL_COLUMNS = 1L << 62;

  Input input() {
    return source.input();
  }
}
