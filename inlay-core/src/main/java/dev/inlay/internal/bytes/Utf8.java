package dev.inlay.internal.bytes;

/// Checks UTF-8 as RFC 3629 defines it: no overlong forms, no surrogates, nothing past U+10FFFF.
public final class Utf8 {
  public static final int LONGEST_SEQUENCE = 4;

  private static final int BLOCK_BYTES = 32;

  // A state is the offset at which each byte's entry of TRANSITIONS has the next state.
  private static final int REJECT = 0;
  private static final int ACCEPT = 6;
  private static final int ONE_MORE = 12;
  private static final int TWO_MORE = 18;
  private static final int THREE_MORE = 24;
  private static final int AFTER_E0 = 30;
  private static final int AFTER_ED = 36;
  private static final int AFTER_F0 = 42;
  private static final int AFTER_F4 = 48;
  private static final long[] TRANSITIONS = new long[256];

  static {
    allow(ACCEPT, 0x00, 0x7f, ACCEPT);
    allow(ACCEPT, 0xc2, 0xdf, ONE_MORE);
    allow(ACCEPT, 0xe0, 0xe0, AFTER_E0);
    allow(ACCEPT, 0xe1, 0xec, TWO_MORE);
    allow(ACCEPT, 0xed, 0xed, AFTER_ED);
    allow(ACCEPT, 0xee, 0xef, TWO_MORE);
    allow(ACCEPT, 0xf0, 0xf0, AFTER_F0);
    allow(ACCEPT, 0xf1, 0xf3, THREE_MORE);
    allow(ACCEPT, 0xf4, 0xf4, AFTER_F4);
    allow(ONE_MORE, 0x80, 0xbf, ACCEPT);
    allow(TWO_MORE, 0x80, 0xbf, ONE_MORE);
    allow(THREE_MORE, 0x80, 0xbf, TWO_MORE);
    allow(AFTER_E0, 0xa0, 0xbf, ONE_MORE);
    allow(AFTER_ED, 0x80, 0x9f, ONE_MORE);
    allow(AFTER_F0, 0x90, 0xbf, TWO_MORE);
    allow(AFTER_F4, 0x80, 0x8f, TWO_MORE);
  }

  private Utf8() {}

  /// Checks every sequence that starts before `to`, in a padded buffer whose text is followed by an
  /// ASCII byte.
  ///
  /// @return the start of the first invalid sequence, or else a position at or just past `to`
  public static int validUntil(byte[] text, int from, int to) {
    int at = from;
    for (int after = validBlocksEnd(text, at, to);
        after > at;
        after = validBlocksEnd(text, at, to)) {
      at = after;
    }
    while (at < to) {
      int length = text[at] >= 0 ? 1 : sequenceLength(text, at);
      if (length == 0) {
        break;
      }
      at += length;
    }
    return at;
  }

  /// Passes ASCII and then one stretch of other text, and stays put before a fault or the last
  /// bytes.
  private static int validBlocksEnd(byte[] text, int from, int to) {
    int at = from;
    while (at + BLOCK_BYTES <= to && isAscii(text, at)) {
      at += BLOCK_BYTES;
    }
    long state = ACCEPT;
    int end = at;
    for (;
        end + BLOCK_BYTES <= to && ((state & 63) != ACCEPT || !isAscii(text, end));
        end += BLOCK_BYTES) {
      state = run(state, text, end);
    }
    if ((state & 63) == REJECT) {
      return at;
    }
    // The blocks may end inside a sequence, which is left for whatever checks on from there.
    if ((state & 63) != ACCEPT) {
      do {
        end--;
      } while ((text[end] & 0xc0) == 0x80);
    }
    return end;
  }

  private static boolean isAscii(byte[] text, int at) {
    long bits =
        Swar.word(text, at)
            | Swar.word(text, at + 8)
            | Swar.word(text, at + 16)
            | Swar.word(text, at + 24);
    return (bits & Swar.HIGH_BITS) == 0;
  }

  /// Takes one shift per byte and no branch, where mixed scripts would mispredict at every word.
  private static long run(long from, byte[] text, int block) {
    long state = from;
    for (int at = block; at < block + BLOCK_BYTES; at += 4) {
      state = TRANSITIONS[text[at] & 0xff] >>> state;
      state = TRANSITIONS[text[at + 1] & 0xff] >>> state;
      state = TRANSITIONS[text[at + 2] & 0xff] >>> state;
      state = TRANSITIONS[text[at + 3] & 0xff] >>> state;
    }
    return state;
  }

  private static void allow(int state, int firstByte, int lastByte, int next) {
    for (int value = firstByte; value <= lastByte; value++) {
      TRANSITIONS[value] |= (long) next << state;
    }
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

  /// Returns the code points in a stretch of valid text in a padded buffer.
  public static int countCharacters(byte[] text, int start, int end) {
    int count = end - start;
    int at = start;
    for (; end - at >= 2 * Long.BYTES; at += 2 * Long.BYTES) {
      count -= continuations(Swar.word(text, at), Swar.word(text, at + Long.BYTES));
    }
    return count
        - continuations(
            Swar.word(text, at) & Swar.firstOfSixteen(end - at, 0),
            Swar.word(text, at + Long.BYTES) & Swar.firstOfSixteen(end - at, 1));
  }

  private static int continuations(long first, long second) {
    return Long.bitCount(
        (first & ~(first << 1) & Swar.HIGH_BITS)
            | (second & ~(second << 1) & Swar.HIGH_BITS) >>> 1);
  }

  /// Whether a stretch of a padded buffer is valid by itself, whatever follows it.
  public static boolean isValid(byte[] text, int start, int end) {
    return validUntil(text, start, end) == end;
  }

  /// Whether each of some strings, which lie one after another in a padded buffer, is valid.
  public static boolean areValid(byte[] text, int[] starts, int from, int to) {
    int end = starts[to];
    boolean valid = isValid(text, starts[from], end);
    for (int i = from + 1; i < to && starts[i] < end; i++) {
      valid &= (text[starts[i]] & 0xc0) != 0x80;
    }
    return valid;
  }
}
