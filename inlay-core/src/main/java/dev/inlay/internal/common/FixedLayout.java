package dev.inlay.internal.common;

import java.util.List;
import org.jspecify.annotations.Nullable;

/// Where the columns of fixed-width text are.
///
/// @param widths in characters; empty where they are to be found
/// @param recorded what a schema file says beyond them; null where they were given or found
public record FixedLayout(List<Integer> widths, @Nullable Recorded recorded) {
  public static final FixedLayout UNKNOWN = new FixedLayout(List.of(), null);

  /// What follows a file's name in that of the schema file beside it.
  public static final String SUFFIX = ".schema.json";

  /// Every line of a file that this describes is a row.
  ///
  /// @param quoted for each column, whether a cell that starts with a quote is a JSON string
  /// @param lineBytes the size of every line with its end, or 0 if that is not known
  /// @param rows 0 if they are not known
  public record Recorded(List<String> names, List<Boolean> quoted, int lineBytes, long rows) {}

  public static List<Integer> checked(List<Integer> widths) {
    long total = 0;
    for (int width : widths) {
      total += width < 1 ? Integer.MAX_VALUE : width;
    }
    if (widths.isEmpty() || total > Limits.RECORD_BYTES) {
      throw Failures.usage("widths are 1 or more, and together no more than 256 MiB.");
    }
    return List.copyOf(widths);
  }
}
