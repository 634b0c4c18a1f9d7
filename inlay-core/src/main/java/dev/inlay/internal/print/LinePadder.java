package dev.inlay.internal.print;

import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.Swar;
import java.util.Arrays;

/// Lays cells out as lines of fixed width. Each cell follows its bytes and its characters, as two
/// ints. One per thread.
final class LinePadder {
  private static final int MOST_BUFFERED_BYTES = 8 << 20;

  /// To be filled before [#start].
  final ByteBuilder cells = new ByteBuilder();

  private final ByteBuilder text = new ByteBuilder();
  private final int[] widths;
  private final int[] rightEdges;
  private final int lineBytes;
  private int next;

  /// @param rightEdges for a number, where in its column it ends; otherwise 0
  LinePadder(int[] widths, int[] rightEdges, int lineBytes) {
    this.widths = widths;
    this.rightEdges = rightEdges;
    this.lineBytes = lineBytes;
  }

  void start() {
    next = 0;
  }

  boolean hasMore() {
    return next < cells.size();
  }

  /// Returns the next lines, which last until the next call.
  ByteBuilder padSome() {
    text.setSize(0);
    while (hasMore() && text.size() < MOST_BUFFERED_BYTES) {
      padLine(cells.bytes(), text.reserve(lineBytes), text.size());
      text.setSize(text.size() + lineBytes);
    }
    return text;
  }

  private void padLine(byte[] from, byte[] out, int start) {
    Arrays.fill(out, start, start + lineBytes, (byte) ' ');
    int at = start;
    for (int i = 0; i < widths.length; i++) {
      long sizes = Swar.word(from, next);
      int bytes = (int) sizes;
      System.arraycopy(
          from, next + Long.BYTES, out, at + Math.max(0, rightEdges[i] - bytes), bytes);
      next += Long.BYTES + bytes;
      at += widths[i] + bytes - (int) (sizes >>> Integer.SIZE);
    }
    out[start + lineBytes - 1] = '\n';
  }
}
