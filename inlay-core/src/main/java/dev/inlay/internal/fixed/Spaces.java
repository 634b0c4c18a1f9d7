package dev.inlay.internal.fixed;

import dev.inlay.internal.bytes.Swar;

/// Passes the spaces around a cell of a padded buffer, eight at a time.
final class Spaces {
  private static final long SPACES = ' ' * Swar.ONES;

  private Spaces() {}

  /// Returns the index of the first byte that is no space, or at least `end`.
  static int skip(byte[] text, int from, int end) {
    int at = from;
    while (at < end && Swar.word(text, at) == SPACES) {
      at += Long.BYTES;
    }
    return at + Swar.firstMarked(Swar.word(text, at) ^ SPACES);
  }

  /// Returns the index after the last byte before `end` that is no space, of which there is one.
  static int skipBack(byte[] text, int end) {
    int at = end;
    for (; at >= Long.BYTES; at -= Long.BYTES) {
      long others = Swar.word(text, at - Long.BYTES) ^ SPACES;
      if (others != 0) {
        return at - (Long.numberOfLeadingZeros(others) >>> 3);
      }
    }
    while (text[at - 1] == ' ') {
      at--;
    }
    return at;
  }
}
