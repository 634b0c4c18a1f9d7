package dev.inlay.internal.fixed;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import java.util.IntSummaryStatistics;

/// How one column of fixed-width text places its values, as the lines so far have shown.
final class FixedColumn {
  final int width;
  private final String name;
  private final boolean isNumber;
  private final IntSummaryStatistics leading = new IntSummaryStatistics();
  private final IntSummaryStatistics trailing = new IntSummaryStatistics();

  FixedColumn(String name, int width, boolean isNumber) {
    this.name = name;
    this.width = width;
    this.isNumber = isNumber;
  }

  static int lengthOf(String text) {
    return text.codePointCount(0, text.length());
  }

  /// @param cell with its spaces, of which a short line lacks the last
  void see(String cell) {
    if (!cell.isBlank()) {
      leading.accept(cell.length() - cell.stripLeading().length());
      trailing.accept(width - lengthOf(cell.stripTrailing()));
    }
  }

  /// Returns a value with the spaces before it.
  ///
  /// @param room the characters that it may take
  String place(String value, int room, String shown) {
    int spare = room - lengthOf(value);
    if (spare < 0) {
      throw Failures.badData(
          "column " + Words.quote(name),
          Words.quote(shown)
              + " takes "
              + lengthOf(value)
              + " characters, and there is room for "
              + room,
          "Choose a shorter value, or convert the file");
    }
    boolean keepsLeft = leading.getMin() >= leading.getMax();
    boolean keepsRight = trailing.getMin() >= trailing.getMax();
    boolean isToTheRight = keepsLeft == keepsRight ? isNumber : keepsRight;
    int before =
        isToTheRight
            ? width - lengthOf(value) - (trailing.getCount() == 0 ? 0 : trailing.getMin())
            : leading.getCount() == 0 ? 0 : leading.getMin();
    return value.isEmpty() ? "" : " ".repeat(Math.clamp(before, 0, spare)) + value;
  }
}
