package dev.inlay.internal.source;

import dev.inlay.internal.common.Limits;
import dev.inlay.internal.text.Capture;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The records that start at `start` and before `end`.
///
/// @param guessed whether `start` may be wrong, so that the reader should give up on anything
///   costly
/// @param rejected records to pass over as bad, by position
/// @param captures the columns known to be maps or JSON text, by path id
/// @param columns the only columns wanted of text that is known to be sound, or null for all
public record Range(
    long start,
    long end,
    int maxRows,
    boolean guessed,
    Map<Long, Fault> rejected,
    Map<String, Capture> captures,
    @Nullable Set<String> columns) {

  /// A wrong guess can open a quote that swallows the rest of the file.
  private static final int LONGEST_GUESSED_RECORD = 8 << 20;

  public static Range exact(long start, long end, Map<String, Capture> captures) {
    return new Range(start, end, Integer.MAX_VALUE, false, Map.of(), captures, null);
  }

  public static Range guessed(long start, long end, Map<String, Capture> captures) {
    return new Range(start, end, Integer.MAX_VALUE, true, Map.of(), captures, null);
  }

  public Range atMost(int rows) {
    return new Range(start, end, rows, guessed, rejected, captures, columns);
  }

  public Range only(Set<String> wanted) {
    return new Range(start, end, maxRows, guessed, rejected, captures, wanted);
  }

  /// Returns the range up to another end, without some records.
  public Range without(Map<Long, Fault> records, long newEnd) {
    return new Range(start, newEnd, Integer.MAX_VALUE, guessed, records, captures, columns);
  }

  public boolean wants(String column) {
    return columns == null || columns.contains(column);
  }

  public int longestRecord() {
    return guessed ? LONGEST_GUESSED_RECORD : Limits.RECORD_BYTES;
  }
}
