package dev.inlay.internal.io;

import dev.inlay.internal.bytes.Swar;
import dev.inlay.internal.common.Limits;
import java.util.Arrays;

/// The stretch of a source that one reader is looking at.
///
/// The text is followed by a zero byte and padding, so scanners need no check for the end until
/// they meet a zero. Within a record the window only grows, and indexes stay valid; it slides
/// between records.
public final class Window {
  /// Small enough that the text is still in the processor's cache when it is parsed.
  private static final int USUAL_BYTES = 256 << 10;

  private static final int SLIDE_MARGIN = 32 << 10;

  /// Reads start small after a seek, since the reader may want only a few values there.
  private static final int FIRST_READ = 16 << 10;

  private final ByteSource source;
  private byte[] text;
  private int limit;
  private long base;
  private int readBytes = FIRST_READ;
  private boolean releasing;

  public Window(ByteSource source) {
    this.source = source;
    this.text =
        new byte
            [(source.size() < 0
                    ? USUAL_BYTES
                    : Math.clamp(source.size() + 1, FIRST_READ, USUAL_BYTES))
                + Swar.PADDING];
  }

  /// Returns a window that releases what it slides past, for the only reader of a source.
  public static Window releasing(ByteSource source) {
    Window window = new Window(source);
    window.releasing = true;
    return window;
  }

  public byte[] text() {
    return text;
  }

  /// The index after the last byte read so far.
  public int limit() {
    return limit;
  }

  public long positionOf(int index) {
    return base + index;
  }

  /// Empties the window, so that index 0 will be this position.
  public void seek(long position) {
    if (text.length > 16 * USUAL_BYTES) {
      text = new byte[USUAL_BYTES + Swar.PADDING];
    }
    base = position;
    limit = 0;
    readBytes = FIRST_READ;
    text[0] = 0;
  }

  /// Reads on, which may replace the array. Returns false at the end of the source.
  public boolean readMore() {
    if (limit + Swar.PADDING == text.length) {
      int larger = (int) Math.min(2L * limit, limit + Limits.RECORD_BYTES / 4L);
      text = Arrays.copyOf(text, larger + Swar.PADDING);
    }
    int room = Math.min(text.length - Swar.PADDING - limit, readBytes);
    readBytes = Math.min(2 * readBytes, USUAL_BYTES);
    int count = source.read(base + limit, text, limit, room);
    limit += Math.max(count, 0);
    text[limit] = 0;
    return count > 0;
  }

  /// Whether the next record might outgrow the array, so that it is time to slide.
  public boolean isNearlyPassed(int index) {
    return index > USUAL_BYTES - SLIDE_MARGIN && index > limit / 2;
  }

  /// Drops the text before an index, which becomes index 0.
  public void slide(int index) {
    limit -= index;
    System.arraycopy(text, index, text, 0, limit + 1);
    base += index;
    if (releasing) {
      source.release(base);
    }
  }
}
