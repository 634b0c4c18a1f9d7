package dev.inlay.internal.text;

import dev.inlay.internal.batch.Ints;
import dev.inlay.internal.common.ReadSettings;

/// The rows of one range. The fields of the root are the columns, and their slots are the rows.
public final class TextTable {
  private final TextNode root;
  private final Syntax syntax;
  private final Ints lines = new Ints();
  private final Ints offsets = new Ints();
  private long start;

  public TextTable(ReadSettings.Typing typing, Syntax syntax) {
    this.root = new TextNode(ColumnPath.root(typing));
    this.syntax = syntax;
  }

  /// Empties the table for the range at a position.
  public void clear(long start) {
    this.start = start;
    root.clear();
    lines.clear();
    offsets.clear();
  }

  /// Starts a row and returns its index.
  ///
  /// @param line the line ends between the start of the range and the row's record
  /// @param position where that record starts
  public int addRow(long line, long position) {
    lines.add((int) line);
    offsets.add((int) (position - start));
    return lines.size() - 1;
  }

  /// Adds rows of one line each, which start at these offsets from a position.
  public void addRows(long firstLine, long position, int[] starts, int count) {
    int first = rows();
    int[] lineValues = lines.extend(count);
    int[] offsetValues = offsets.extend(count);
    for (int row = 0; row < count; row++) {
      lineValues[first + row] = (int) firstLine + row;
      offsetValues[first + row] = (int) (position - start) + starts[row];
    }
  }

  public int rows() {
    return lines.size();
  }

  /// Estimates the memory that these rows take on their way to a file, as part of a large range.
  public long expectedBytes() {
    return 2L * Integer.BYTES * rows() + root.expectedBytes(false);
  }

  public long lineOf(int row) {
    return Integer.toUnsignedLong(lines.get(row));
  }

  public long positionOf(int row) {
    return start + offsets.get(row);
  }

  public TextNode root() {
    return root;
  }

  public Syntax syntax() {
    return syntax;
  }
}
