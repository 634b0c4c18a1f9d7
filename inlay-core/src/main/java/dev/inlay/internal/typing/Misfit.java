package dev.inlay.internal.typing;

import dev.inlay.internal.text.ColumnPath;

/// A value that its column's type cannot hold.
///
/// @param row its row in the range
public record Misfit(int row, String column, String problem) {
  public static final String ADVICE =
      "Choose another --type (json holds any JSON value), say how it is spelled with --decimal or"
          + " --date-format, or make it null with --null";

  static Misfit of(int row, ColumnPath path, String found, Object type) {
    return new Misfit(row, path.dotted(), found + " does not fit the type " + type);
  }
}
