package dev.inlay.cli.show;

import dev.inlay.internal.common.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.StringJoiner;

/// Lines of text in aligned columns, under a line of names.
public final class Grid {
  /// A longer cell pushes the rest of its own line to the right.
  private static final int WIDEST_ALIGNED = 48;

  private final List<List<String>> lines = new ArrayList<>();
  private final boolean[] isToTheRight;

  /// @param names each of a column that is aligned to the right starts with `>`
  public Grid(String... names) {
    isToTheRight = new boolean[names.length];
    lines.add(new ArrayList<>());
    for (int i = 0; i < names.length; i++) {
      isToTheRight[i] = names[i].startsWith(">");
      lines.getFirst().add(names[i].substring(isToTheRight[i] ? 1 : 0));
    }
  }

  public void add(String... cells) {
    List<String> line = new ArrayList<>();
    for (String cell : cells) {
      line.add(Words.printable(cell));
    }
    lines.add(line);
  }

  @Override
  public String toString() {
    int[] widths = new int[isToTheRight.length];
    for (List<String> line : lines) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], Math.min(line.get(i).length(), WIDEST_ALIGNED));
      }
    }
    StringJoiner text = new StringJoiner("\n");
    for (List<String> line : lines) {
      StringJoiner cells = new StringJoiner("  ");
      for (int i = 0; i < widths.length; i++) {
        String gap = " ".repeat(Math.max(0, widths[i] - line.get(i).length()));
        cells.add(isToTheRight[i] ? gap + line.get(i) : line.get(i) + gap);
      }
      text.add(cells.toString().stripTrailing());
    }
    return text.toString();
  }
}
