package dev.inlay.internal.csv;

/// @param delimiter [#NO_DELIMITER] for a file of one column
/// @param quote `ReadSettings.NO_QUOTE` where nothing quotes
record Dialect(char delimiter, char quote, Escapes escapes) {
  static final char NO_DELIMITER = 0;

  /// How a quote is written inside quotes. Each value is tried in turn, over the whole file.
  enum Escapes {
    /// Doubled, until a row that fails has a backslash before a quote.
    PRESUMED_DOUBLED,
    /// After a backslash, until that fails too.
    BACKSLASH,
    DOUBLED
  }
}
