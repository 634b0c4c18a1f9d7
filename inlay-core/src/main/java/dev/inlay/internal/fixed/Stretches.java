package dev.inlay.internal.fixed;

import dev.inlay.internal.typing.Trial;
import dev.inlay.internal.typing.ValueRules;
import java.util.ArrayList;
import java.util.List;

/// The stretches between the gaps of a table with a header. A name or a value with a space in it
/// can make two of them, which are joined again here.
final class Stretches {
  private final List<Integer> widths;
  private final List<List<String>> rows = new ArrayList<>();
  private final Alignment header;
  private final Alignment below;
  private final ValueRules rules;

  /// Where each starts, and then where the last ends.
  private final int[] starts;

  /// @param lines the header, and some lines below it
  Stretches(List<Integer> widths, List<String> lines, Alignment below, ValueRules rules) {
    this.widths = widths;
    this.header = Alignment.of(lines.subList(0, 1));
    this.below = below;
    this.rules = rules;
    this.starts = new int[widths.size() + 1];
    for (int i = 0; i < widths.size(); i++) {
      starts[i + 1] = starts[i] + widths.get(i);
    }
    for (String line : lines.subList(1, lines.size())) {
      rows.add(Alignment.cellsOf(line, widths));
    }
  }

  List<Integer> joined() {
    boolean[] continues = new boolean[widths.size() + 1];
    for (int i = 0; i < widths.size(); i++) {
      if (!fills(header, i)) {
        continues[i] |= continuesValue(i);
        continues[i + 1] = !continues[i] && continuesValue(i + 1);
      } else if (!fills(below, i)) {
        // Where the values before it keep to the right, a name starts before its own do.
        boolean leads =
            isOneSpaceBefore(header, i + 1)
                && (!isOneSpaceBefore(header, i)
                    || isOneSpaceBefore(below, i)
                    || !fills(below, i - 1));
        continues[i + 1] = leads;
        continues[i] |= !leads && isOneSpaceBefore(header, i);
      }
    }
    List<Integer> joined = new ArrayList<>();
    for (int i = 0; i < widths.size(); i++) {
      joined.add(widths.get(i) + (continues[i] ? joined.removeLast() : 0));
    }
    return joined;
  }

  private boolean fills(Alignment lines, int stretch) {
    return !lines.isBlank(starts[stretch], starts[stretch + 1]);
  }

  private boolean isOneSpaceBefore(Alignment lines, int stretch) {
    return stretch > 0
        && stretch < widths.size()
        && !lines.isBlank(starts[stretch] - 2, starts[stretch]);
  }

  /// Numbers are values of their own, even one space from the next.
  private boolean continuesValue(int stretch) {
    return isOneSpaceBefore(below, stretch)
        && fills(below, stretch)
        && !holdsNumbers(stretch - 1)
        && !holdsNumbers(stretch);
  }

  private boolean holdsNumbers(int stretch) {
    return 2 * rows.stream().filter(row -> Trial.isNumber(row.get(stretch), rules)).count()
        > rows.size();
  }
}
