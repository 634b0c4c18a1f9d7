package dev.inlay.cli.show;

/// Dots on a terminal, two across and four down in each character. A dot is strong or faint.
final class Braille {
  static final int ACROSS = 2;
  static final int DOWN = 4;
  private static final char BLANK = '\u2800';
  private static final int[][] BITS = {{0x01, 0x02, 0x04, 0x40}, {0x08, 0x10, 0x20, 0x80}};

  private final int[][] strong;
  private final int[][] faint;

  Braille(int columns, int lines) {
    strong = new int[lines][columns];
    faint = new int[lines][columns];
  }

  /// Draws a straight line between dots, which are counted from the top left.
  void line(int fromX, int fromY, int toX, int toY, boolean isStrong) {
    int steps = Math.max(1, Math.max(Math.abs(toX - fromX), Math.abs(toY - fromY)));
    for (int step = 0; step <= steps; step++) {
      int x = fromX + Math.round((float) (toX - fromX) * step / steps);
      int y = fromY + Math.round((float) (toY - fromY) * step / steps);
      (isStrong ? strong : faint)[y / DOWN][x / ACROSS] |= BITS[x % ACROSS][y % DOWN];
    }
  }

  /// A character has one colour, so its faint dots show only where it has no strong one.
  ///
  /// @param mixes whether to show them all the same, as strong
  String text(int line, Screen screen, boolean mixes) {
    StringBuilder text = new StringBuilder();
    for (int column = 0; column < strong[line].length; column++) {
      int dots = strong[line][column];
      int others = faint[line][column];
      text.append(
          dots != 0
              ? screen.accent(String.valueOf((char) (BLANK + (mixes ? dots | others : dots))))
              : others != 0 ? screen.dim(String.valueOf((char) (BLANK + others))) : " ");
    }
    return text.toString().stripTrailing();
  }
}
