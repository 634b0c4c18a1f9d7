package dev.inlay.internal.source;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.common.Limits;
import dev.inlay.internal.io.ByteSource;

/// Moves over physical lines, knowing nothing of quotes.
public final class Lines {
  private static final int BLOCK_BYTES = 4 << 10;

  private final ByteSource bytes;
  private final byte[] block = new byte[BLOCK_BYTES];
  private long blockStart;
  private int blockLength;

  public Lines(ByteSource bytes) {
    this.bytes = bytes;
  }

  /// Returns -1 at the end of the text.
  public int byteAt(long position) {
    if (position < blockStart || position >= blockStart + blockLength) {
      blockStart = position;
      blockLength = Math.max(0, bytes.read(position, block, 0, BLOCK_BYTES));
    }
    return blockLength == 0 ? -1 : block[(int) (position - blockStart)] & 0xff;
  }

  /// Returns the position after the next line end, or where it stopped looking.
  public long nextStart(long position, int furthest) {
    long at = position;
    for (int found = byteAt(at); found >= 0 && at - position < furthest; found = byteAt(++at)) {
      if (found == '\n' || found == '\r') {
        return found == '\r' && byteAt(at + 1) == '\n' ? at + 2 : at + 1;
      }
    }
    return Math.max(at, position + 1);
  }

  public long pastLineEnds(long position) {
    while (byteAt(position) == '\n' || byteAt(position) == '\r') {
      position++;
    }
    return position;
  }

  public boolean isEmptyLine(long position) {
    return byteAt(position) == '\n' || byteAt(position) == '\r';
  }

  public Cursor next(Cursor line) {
    long start = nextStart(line.position(), Limits.RECORD_BYTES);
    return new Cursor(start, line.line() + 1, start);
  }

  /// Returns the line at a position, without its line end, and cut to a length.
  public String text(long position, int longest) {
    int length = (int) (nextStart(position, longest) - position);
    return new String(bytes.readUpTo(position, length), UTF_8).replace("\r", "").replace("\n", "");
  }
}
