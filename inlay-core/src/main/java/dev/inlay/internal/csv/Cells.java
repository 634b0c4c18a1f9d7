package dev.inlay.internal.csv;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.bytes.Capacity;
import java.util.Arrays;

/// The cells of some records, row after row, as stretches of a window's text.
final class Cells {
  private static final int LONGEST_STRING = 1 << 20;

  /// Each cell's start and end. An empty cell or `\N` is null, unless it was quoted: then its start
  /// is stored as its complement.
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

  /// Returns what to store as the start of a quoted cell.
  static int quotedStart(byte[] text, int start, int end) {
    return start == end || isNullMarker(text, start, end) ? ~start : start;
  }

  static boolean isNullMarker(byte[] text, int start, int end) {
    return text[start] == '\\' && text[start + 1] == 'N' && end - start == 2;
  }
}
