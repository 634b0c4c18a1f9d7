package dev.inlay.internal.pipeline;

import dev.inlay.internal.common.Failures;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The rows and columns that a conversion keeps. A null keeps all, in the input's order.
///
/// @param firstRow counted from 1
/// @param lastRow included
public record Selection(
    @Nullable List<String> columns,
    @Nullable String condition,
    @Nullable String order,
    long firstRow,
    long lastRow) {
  public static void requireRows(long first, long last) {
    if (first < 1 || last < first) {
      throw Failures.usage(
          "--rows counts from 1, and ends no earlier than it starts, as in 10-20.");
    }
  }

  public boolean cutsRows() {
    return firstRow > 1 || lastRow < Long.MAX_VALUE;
  }

  public boolean picksRows() {
    return condition != null || order != null || cutsRows();
  }
}
