package dev.inlay.internal.fixed;

import dev.inlay.internal.bytes.Swar;
import dev.inlay.internal.common.Limits;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// The places at which some line has a character other than a space. Columns lie between the rest.
final class Alignment {
  private static final long SPACES = ' ' * Swar.ONES;

  /// Beyond this many characters, a line is its last column.
  private static final int LONGEST_LINE = 1 << 20;

  /// A byte for each place, which is 0 while it is blank.
  private byte[] filled = new byte[Swar.PADDING];

  private int length;

  static Alignment of(List<String> lines) {
    Alignment alignment = new Alignment();
    for (String line : lines) {
      alignment.add(line);
    }
    return alignment;
  }

  void add(String line) {
    int[] characters = line.codePoints().limit(LONGEST_LINE).toArray();
    reach(characters.length);
    for (int at = 0; at < characters.length; at++) {
      filled[at] |= (byte) (characters[at] == ' ' ? 0 : 1);
    }
  }

  void add(LineCursor line) {
    int count = line.end - line.start;
    if (!line.isAscii || count > LONGEST_LINE) {
      add(line.string(line.start, line.end));
      return;
    }
    reach(count);
    byte[] text = line.text();
    for (int at = 0; at < count; at += Long.BYTES) {
      long marks = Swar.word(text, line.start + at) ^ SPACES;
      Swar.putWord(
          filled,
          at,
          Swar.word(filled, at)
              | (count - at < Long.BYTES ? Swar.firstBytes(marks, count - at) : marks));
    }
  }

  private void reach(int count) {
    if (count > length) {
      length = count;
      filled = Arrays.copyOf(filled, count + Swar.PADDING);
    }
  }

  boolean isBlank(int from, int to) {
    for (int at = from; at < Math.min(to, length); at++) {
      if (filled[at] != 0) {
        return false;
      }
    }
    return true;
  }

  /// Returns the columns, each with the gap after it.
  List<Integer> widths() {
    List<Integer> widths = new ArrayList<>();
    int start = 0;
    boolean inColumn = false;
    for (int at = 0; at < length; at++) {
      if (filled[at] != 0 && inColumn && filled[at - 1] == 0) {
        widths.add(at - start);
        start = at;
      }
      inColumn |= filled[at] != 0;
    }
    widths.add(length == LONGEST_LINE ? Limits.RECORD_BYTES - start : Math.max(1, length - start));
    return widths;
  }

  /// Cuts a line into its cells, without their spaces.
  static List<String> cellsOf(String line, List<Integer> widths) {
    int[] characters = line.codePoints().toArray();
    List<String> cells = new ArrayList<>();
    int start = 0;
    for (int width : widths) {
      int count = Math.min(width, characters.length - start);
      cells.add(new String(characters, start, count).strip());
      start += count;
    }
    return cells;
  }

  /// Returns the columns that there would be with one more line.
  List<Integer> widthsWith(String line) {
    Alignment copy = new Alignment();
    copy.filled = filled.clone();
    copy.length = length;
    copy.add(line);
    return copy.widths();
  }
}
