package dev.inlay.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.bytes.Capacity;
import dev.inlay.internal.bytes.Swar;
import dev.inlay.internal.text.Spellings;
import dev.inlay.internal.text.TextNode;
import java.util.Arrays;

/// The cells of some records, row after row, as stretches of a window's text.
final class Cells {
  private static final int LONGEST_STRING = 1 << 20;
  private static final int NULL_MARKER = '\\' | 'N' << 8;

  /// Each cell's start and end. The start of a quoted cell is stored as its complement.
  int[] bounds = new int[1 << 10];

  /// Twice the number of cells.
  int size;

  void reserve(int cells) {
    if (size + 2 * cells > bounds.length) {
      bounds = Arrays.copyOf(bounds, Capacity.toHold(size + 2 * cells));
    }
  }

  void add(int start, int end) {
    reserve(1);
    bounds[size++] = start;
    bounds[size++] = end;
  }

  int count() {
    return size / 2;
  }

  void truncate(int cells) {
    size = 2 * cells;
  }

  int start(int cell) {
    return bounds[2 * cell] < 0 ? ~bounds[2 * cell] : bounds[2 * cell];
  }

  int end(int cell) {
    return bounds[2 * cell + 1];
  }

  boolean isQuoted(int cell) {
    return bounds[2 * cell] < 0;
  }

  boolean isBlank(byte[] text, int cell) {
    for (int at = start(cell); at < end(cell); at++) {
      if (text[at] != ' ' && text[at] != '\t') {
        return false;
      }
    }
    return true;
  }

  /// Returns a cell's text, cut to a length that no name or typed value has.
  String string(byte[] text, int cell) {
    return new String(text, start(cell), Math.min(end(cell) - start(cell), LONGEST_STRING), UTF_8);
  }

  /// Appends one column of whole rows to a node. Unquoted, an empty cell and `\N` are null.
  void copyColumn(byte[] text, int column, int width, int firstRow, TextNode node) {
    int[] cells = bounds;
    Spellings values = node.scalars();
    int row = firstRow;
    int runStart = firstRow;
    for (int at = 2 * column; at < size; at += 2 * width, row++) {
      int start = cells[at];
      int end = cells[at + 1];
      if (start < 0) {
        start = ~start;
      } else if (start == end || (text[start] == '\\' && isNullMarker(text, start, end))) {
        node.scalarSlots().addRun(runStart, row - runStart);
        runStart = row + 1;
        continue;
      }
      values.add(text, start, end);
    }
    node.scalarSlots().addRun(runStart, row - runStart);
  }

  private static boolean isNullMarker(byte[] text, int start, int end) {
    return end - start == 2 && (char) Swar.word(text, start) == NULL_MARKER;
  }
}
