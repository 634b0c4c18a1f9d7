package dev.inlay.internal.bytes;

import java.lang.invoke.MethodHandles;
import java.lang.invoke.VarHandle;
import java.nio.ByteOrder;
import java.util.Arrays;

/// Works on eight bytes at a time, as one little-endian word.
public final class Swar {
  /// Spare bytes at the end of every text buffer, so that a word may be read past the last value.
  public static final int PADDING = 80;

  public static final long ONES = 0x0101010101010101L;
  public static final long HIGH_BITS = 0x8080808080808080L;
  public static final long LOW_BITS = 0x7f7f7f7f7f7f7f7fL;

  private static final VarHandle WORDS =
      MethodHandles.byteArrayViewVarHandle(long[].class, ByteOrder.LITTLE_ENDIAN);
  private static final VarHandle INTS =
      MethodHandles.byteArrayViewVarHandle(int[].class, ByteOrder.LITTLE_ENDIAN);

  private static final long[] FIRST_OF_SIXTEEN = new long[32];

  static {
    for (int count = 0; count < 16; count++) {
      FIRST_OF_SIXTEEN[2 * count] = count < 8 ? firstBytes(-1, count) : -1;
      FIRST_OF_SIXTEEN[2 * count + 1] = firstBytes(-1, Math.max(0, count - 8));
    }
  }

  private Swar() {}

  public static long word(byte[] bytes, int at) {
    return (long) WORDS.get(bytes, at);
  }

  public static void putWord(byte[] bytes, int at, long word) {
    WORDS.set(bytes, at, word);
  }

  public static void putInt(byte[] bytes, int at, int value) {
    INTS.set(bytes, at, value);
  }

  /// Keeps the first `count` bytes of a word, for a count of 0 to 7.
  public static long firstBytes(long word, int count) {
    return word & ~(-1L << (count << 3));
  }

  /// Returns the mask of word 0 or 1 of two that keeps their first `count` bytes, for 0 to 15.
  static long firstOfSixteen(int count, int word) {
    return FIRST_OF_SIXTEEN[(2 * count + word) & 31];
  }

  /// Returns the index of the first byte in which a mask has a bit.
  public static int firstMarked(long mask) {
    return Long.numberOfTrailingZeros(mask) >>> 3;
  }

  /// Marks the first byte of a word that is not 0 to 9, and maybe later ones.
  public static long nonDigits(long word) {
    return ((word + 0x76 * ONES) | word) & HIGH_BITS;
  }

  /// Returns how many of the eight bytes at an index are digits before the first that is not.
  public static int leadingDigits(byte[] text, int at) {
    return firstMarked(nonDigits(word(text, at) ^ ('0' * ONES)));
  }

  /// Returns the number whose digits are a word's bytes, by summing pairs, then fours, then all.
  public static long eightDigits(long word) {
    long pairs = (word * 10 + (word >>> 8)) & 0x00ff00ff00ff00ffL;
    long fours = (pairs * 100 + (pairs >>> 16)) & 0x0000ffff0000ffffL;
    return (fours * 10_000 + (fours >>> 32)) & 0xffffffffL;
  }

  /// Copies between padded buffers, and may overwrite up to 32 bytes past the copy. For short
  /// values this is several times quicker than a call to `arraycopy`.
  public static void copy(byte[] from, int start, byte[] to, int at, int length) {
    if (length > 32) {
      System.arraycopy(from, start, to, at, length);
      return;
    }
    putWord(to, at, word(from, start));
    putWord(to, at + 8, word(from, start + 8));
    if (length > 16) {
      putWord(to, at + 16, word(from, start + 16));
      putWord(to, at + 24, word(from, start + 24));
    }
  }

  /// Compares two stretches of padded buffers.
  public static boolean equal(
      byte[] left, int leftStart, byte[] right, int rightStart, int length) {
    int i = 0;
    for (; length - i >= 8; i += 8) {
      if (word(left, leftStart + i) != word(right, rightStart + i)) {
        return false;
      }
    }
    return firstBytes(word(left, leftStart + i) ^ word(right, rightStart + i), length - i) == 0;
  }

  /// Returns a copy with the padding after it.
  public static byte[] padded(byte[] bytes) {
    return Arrays.copyOf(bytes, bytes.length + PADDING);
  }
}
