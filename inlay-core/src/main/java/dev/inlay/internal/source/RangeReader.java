package dev.inlay.internal.source;

import dev.inlay.internal.text.TextTable;

/// Reads ranges of one input into text columns. One per worker.
public interface RangeReader {
  /// Guesses where the first record at or after a position starts. A wrong guess costs only time.
  long guessStart(long position);

  /// Replaces the table's content with the rows of a range.
  Scan read(Range range, TextTable table);
}
