package dev.inlay.internal.text;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.batch.Ints;
import dev.inlay.internal.batch.Presence;
import dev.inlay.internal.common.ReadSettings;
import org.jspecify.annotations.Nullable;

/// The rows of one range. The fields of the root are the columns, and their slots are the rows.
public final class TextTable {
  private final TextNode root;
  private final Syntax syntax;

  /// The line of each row, as a slot. Rows of one line each make a single run.
  private final Presence lines = new Presence();

  /// Where each row's record starts. Only an edit, or a value that does not fit a forced type, asks
  /// for that.
  private final @Nullable Ints offsets;

  private long start;

  public TextTable(ReadSettings.Typing typing, Syntax syntax) {
    this(typing, syntax, !typing.types().isEmpty() || !typing.schema().isEmpty());
  }

  private TextTable(ReadSettings.Typing typing, Syntax syntax, boolean keepsPositions) {
    this.root = new TextNode(ColumnPath.root(typing));
    this.syntax = syntax;
    this.offsets = keepsPositions ? new Ints() : null;
  }

  public static TextTable withPositions(ReadSettings.Typing typing, Syntax syntax) {
    return new TextTable(typing, syntax, true);
  }

  /// Empties the table for the range at a position.
  public void clear(long start) {
    this.start = start;
    root.clear();
    lines.clear();
    if (offsets != null) {
      offsets.clear();
    }
  }

  /// Starts a row and returns its index.
  ///
  /// @param line the line ends between the start of the range and the row's record
  /// @param position where that record starts
  public int addRow(long line, long position) {
    if (offsets != null) {
      offsets.add((int) (position - start));
    }
    return lines.add((int) line);
  }

  /// Adds rows of one line each, which start at these offsets from a position.
  public void addRows(long firstLine, long position, int[] starts, int count) {
    lines.addRun((int) firstLine, count);
    for (int row = 0; offsets != null && row < count; row++) {
      offsets.add((int) (position - start) + starts[row]);
    }
  }

  public int rows() {
    return lines.size();
  }

  /// Estimates the memory that these rows take on their way to a file, as part of a large range.
  public long expectedBytes() {
    return Integer.BYTES * (2L * lines.runCount() + (offsets == null ? 0 : rows()))
        + root.expectedBytes(false);
  }

  public long lineOf(int row) {
    return Integer.toUnsignedLong(lines.slotOf(row));
  }

  public long positionOf(int row) {
    return start + requireNonNull(offsets).get(row);
  }

  public TextNode root() {
    return root;
  }

  public Syntax syntax() {
    return syntax;
  }
}
