package dev.inlay;

/// How a JSON document lays out its table.
public enum JsonShape {
  /// Each object is a row.
  OBJECTS,
  /// Each inner array is a row, and the first may be the header.
  ARRAYS,
  /// Each inner array, or each member of a lone object, is a column.
  COLUMNS,
  /// Each member of a lone object is a row, and its key goes into the column `index`.
  INDEX,
  /// Each element is a row of the one column `value`.
  VALUES
}
