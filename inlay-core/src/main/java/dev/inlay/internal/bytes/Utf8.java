package dev.inlay.internal.bytes;

/// Checks UTF-8 as RFC 3629 defines it: no overlong forms, no surrogates, nothing past U+10FFFF.
public final class Utf8 {
  public static final int LONGEST_SEQUENCE = 4;

  private Utf8() {}

  /// Checks every sequence that starts before `to`, in a padded buffer whose text is followed by an
  /// ASCII byte.
  ///
  /// @return the start of the first invalid sequence, or else a position at or just past `to`
  public static int validUntil(byte[] text, int from, int to) {
    int at = from;
    while (at < to) {
      long first = Swar.word(text, at) & Swar.HIGH_BITS;
      if (first == 0) {
        long rest = Swar.word(text, at + 8) | Swar.word(text, at + 16) | Swar.word(text, at + 24);
        at = Math.min(to, at + ((rest & Swar.HIGH_BITS) == 0 ? 32 : 8));
        continue;
      }
      at += Swar.firstMarked(first);
      if (at >= to) {
        return to;
      }
      do {
        int length = sequenceLength(text, at);
        if (length == 0) {
          return at;
        }
        at += length;
      } while (at < to && text[at] < 0);
    }
    return at;
  }

  /// Returns the length of the sequence that starts with a byte above ASCII, or 0 if it is invalid.
  public static int sequenceLength(byte[] text, int at) {
    int bytes = (int) Swar.word(text, at);
    if ((bytes & 0xc0e0) == 0x80c0) {
      return (bytes & 0x1e) == 0 ? 0 : 2;
    }
    if ((bytes & 0xc0c0f0) == 0x8080e0) {
      int top = bytes & 0x200f;
      return top == 0 || top == 0x200d ? 0 : 3;
    }
    if ((bytes & 0xc0c0c0f8) == 0x808080f0) {
      int plane = ((bytes & 7) << 2) | ((bytes >> 12) & 3);
      return plane >= 1 && plane <= 16 ? 4 : 0;
    }
    return 0;
  }

  /// Writes one code point and returns the position after it.
  public static int encode(int codePoint, byte[] out, int at) {
    if (codePoint < 0x80) {
      out[at] = (byte) codePoint;
      return at + 1;
    }
    int following = codePoint < 0x800 ? 1 : codePoint < 0x10000 ? 2 : 3;
    out[at++] = (byte) ((0xff80 >> following) | (codePoint >> (6 * following)));
    for (int shift = 6 * (following - 1); shift >= 0; shift -= 6) {
      out[at++] = (byte) (0x80 | (codePoint >> shift & 0x3f));
    }
    return at;
  }
}
