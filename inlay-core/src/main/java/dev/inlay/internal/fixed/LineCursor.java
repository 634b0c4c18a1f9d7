package dev.inlay.internal.fixed;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.bytes.Swar;
import dev.inlay.internal.bytes.Utf8;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.io.Window;

/// Goes through text line by line, and finds characters within a line.
final class LineCursor {
  private static final long PAST_CARRIAGE_RETURN = ('\r' + 1) * Swar.ONES;

  private final Window window;
  private int next;

  /// The line is this stretch of [#text], without its end.
  int start;

  int end;

  /// Whether each byte of the line is a character.
  boolean isAscii;

  boolean isTerminated;

  LineCursor(Window window) {
    this.window = window;
  }

  void seek(long position) {
    window.seek(position);
    next = 0;
  }

  byte[] text() {
    return window.text();
  }

  /// Where the next line starts.
  long position() {
    return window.positionOf(next);
  }

  boolean atEnd() {
    return next == window.limit() && !window.readMore();
  }

  boolean isDueToSlide() {
    return window.isNearlyPassed(next);
  }

  /// May drop the lines so far, whose indexes then mean nothing.
  void dropLines() {
    if (isDueToSlide()) {
      window.slide(next);
      next = 0;
    }
  }

  /// Takes the next line, of which there must be one. It stops just past the limit of a record.
  void advance() {
    start = next;
    isAscii = true;
    for (end = nextControl(start); ; end = nextControl(end)) {
      byte found = window.text()[end];
      boolean isRead = end < window.limit();
      isTerminated = found == '\n' || found == '\r';
      if (isTerminated || isTooLong() || (!isRead && !window.readMore())) {
        break;
      }
      end += isRead ? 1 : 0;
    }
    next = isTerminated ? end + 1 : end;
    if (isTerminated && window.text()[end] == '\r' && !atEnd() && window.text()[next] == '\n') {
      next++;
    }
  }

  boolean isTooLong() {
    return end - start > Limits.RECORD_BYTES;
  }

  /// The zero after the window's text ends the search.
  private int nextControl(int from) {
    byte[] text = window.text();
    long bits = 0;
    for (int at = from; ; at += Long.BYTES) {
      long word = Swar.word(text, at);
      long controls = (word - PAST_CARRIAGE_RETURN) & ~word & Swar.HIGH_BITS;
      if (controls != 0) {
        int before = Swar.firstMarked(controls);
        isAscii &= ((bits | Swar.firstBytes(word, before)) & Swar.HIGH_BITS) == 0;
        return at + before;
      }
      bits |= word;
    }
  }

  boolean isValid() {
    return isAscii || Utf8.validUntil(text(), start, end) >= end;
  }

  /// Returns the index that is some characters after another, or else the end of the line.
  int after(int from, int characters) {
    if (isAscii) {
      return (int) Math.min(end, (long) from + characters);
    }
    byte[] text = text();
    int at = from;
    for (int left = characters; left > 0 && at < end; left--) {
      do {
        at++;
      } while (at < end && (text[at] & 0xc0) == 0x80);
    }
    return at;
  }

  boolean isBlankFrom(int from) {
    byte[] text = text();
    int at = from;
    while (at < end && (text[at] == ' ' || text[at] == '\t')) {
      at++;
    }
    return at == end;
  }

  String string(int from, int to) {
    return new String(text(), from, to - from, UTF_8);
  }
}
