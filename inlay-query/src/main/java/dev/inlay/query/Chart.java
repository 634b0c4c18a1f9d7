package dev.inlay.query;

import dev.inlay.DataType;
import java.util.List;

/// What a plot shows, aggregated to a size that does not depend on the rows.
///
/// @param rows those that were looked at
/// @param remarks what was left out or put together; show these with the chart
public record Chart(
    Kind kind, String title, Axis x, Axis y, List<Series> series, long rows, List<String> remarks) {
  /// How the points are to be drawn.
  public enum Kind {
    HISTOGRAM,
    BAR,
    LINE,
    SCATTER
  }

  /// Along an axis, a date or timestamp is the seconds since 1970, and a time those since midnight.
  ///
  /// @param categories for strings, the one at each place from 0 on
  public record Axis(String title, DataType type, List<String> categories) {}

  /// The points of one column, in order along x.
  public record Series(String name, List<Point> points) {}

  /// Some rows, put together.
  ///
  /// @param end in a histogram, where the bin that starts at `x` ends; otherwise the same as `x`
  /// @param low in a line with a band, the least value that went into `y`, and `high` the greatest;
  ///   otherwise both are `y`
  public record Point(double x, double end, double y, double low, double high, long rows) {
    static Point at(double x, double y, long rows) {
      return new Point(x, x, y, y, y, rows);
    }
  }
}
