package dev.inlay.internal.text;

/// How a reader stores the values of one column.
public enum Capture {
  /// Scalars as spellings, objects field by field, arrays item by item.
  PARTS,
  /// The same, but objects as entries of a map.
  MAP,
  /// Every value as compact JSON text.
  JSON
}
