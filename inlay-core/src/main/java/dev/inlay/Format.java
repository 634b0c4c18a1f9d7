package dev.inlay;

/// The syntax of an input.
public enum Format {
  /// Delimited text, with the separator found from the content.
  CSV,
  /// Text delimited by tabs.
  TSV,
  /// JSON of any shape.
  JSON,
  /// One JSON value per row; a lone object is never unwrapped.
  JSONL
}
