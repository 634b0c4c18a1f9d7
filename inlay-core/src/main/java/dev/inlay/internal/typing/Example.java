package dev.inlay.internal.typing;

import dev.inlay.internal.common.Words;

/// A value to show in a note, and where it stands. Within a range, line and row count from its
/// start.
record Example(String value, String file, long line, long row) {
  Example shifted(Placement by) {
    return new Example(
        value, by.file().isEmpty() ? file : by.file(), line + by.line(), row + by.row());
  }

  boolean hasLeadingZero() {
    return value.startsWith("0") && value.strip().matches("0\\d[\\d.]*");
  }

  @Override
  public String toString() {
    return Words.quote(value) + " on line " + line + (file.isEmpty() ? "" : " of " + file);
  }
}
