package dev.inlay.internal.source;

import dev.inlay.internal.common.Limits;
import dev.inlay.internal.text.Capture;
import java.util.Map;
import java.util.function.Predicate;

/// The records that start at `start` and before `end`.
///
/// @param guessed whether `start` may be wrong, so that the reader should give up on anything
///   costly
/// @param rejected records to pass over as bad, by position
/// @param captures the columns known to be maps or JSON text, by path id
/// @param columns the columns whose values are wanted, by their keys
public record Range(
    long start,
    long end,
    int maxRows,
    boolean guessed,
    Map<Long, Fault> rejected,
    Map<String, Capture> captures,
    Predicate<String> columns) {
  public static final Predicate<String> EVERY_COLUMN = _ -> true;

  /// A wrong guess can open a quote that swallows the rest of the file.
  private static final int LONGEST_GUESSED_RECORD = 8 << 20;

  public static Range exact(long start, long end, Map<String, Capture> captures) {
    return new Range(start, end, Integer.MAX_VALUE, false, Map.of(), captures, EVERY_COLUMN);
  }

  public static Range guessed(long start, long end, Map<String, Capture> captures) {
    return new Range(start, end, Integer.MAX_VALUE, true, Map.of(), captures, EVERY_COLUMN);
  }

  public Range atMost(int rows) {
    return new Range(start, end, rows, guessed, rejected, captures, columns);
  }

  public Range only(Predicate<String> wanted) {
    return new Range(start, end, maxRows, guessed, rejected, captures, wanted);
  }

  /// Returns the range up to another end, without some records.
  public Range without(Map<Long, Fault> records, long newEnd) {
    return new Range(start, newEnd, Integer.MAX_VALUE, guessed, records, captures, columns);
  }

  public boolean wants(String column) {
    return columns.test(column);
  }

  public int longestRecord() {
    return guessed ? LONGEST_GUESSED_RECORD : Limits.RECORD_BYTES;
  }
}
