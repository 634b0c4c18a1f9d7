package dev.inlay.internal.bytes;

/// Hashes of 64 bits that are good enough to stand for their values.
public final class Hashes {
  private static final long MIX = 0x9e3779b185ebca87L;
  private static final long OTHER_MIX = 0xc2b2ae3d27d4eb4fL;

  private Hashes() {}

  /// The finalizer of SplitMix64, which no two inputs share a result of.
  public static long mix(long key) {
    long mixed = (key ^ (key >>> 30)) * 0xbf58476d1ce4e5b9L;
    mixed = (mixed ^ (mixed >>> 27)) * 0x94d049bb133111ebL;
    return mixed ^ (mixed >>> 31);
  }

  public static void ofAll(ByteStrings strings, long[] hashes) {
    byte[] text = strings.bytes();
    int[] offsets = strings.offsets();
    for (int i = 0; i < strings.size(); i++) {
      hashes[i] = of(text, offsets[i], offsets[i + 1]);
    }
  }

  /// Takes a stretch of a padded buffer through the rounds of xxHash, in two lanes.
  public static long of(byte[] text, int start, int end) {
    long even = (end - start) * MIX;
    long odd = OTHER_MIX;
    int at = start;
    for (; end - at >= 2 * Long.BYTES; at += 2 * Long.BYTES) {
      even = round(even, Swar.word(text, at));
      odd = round(odd, Swar.word(text, at + Long.BYTES));
    }
    even = round(even, Swar.word(text, at) & Swar.firstOfSixteen(end - at, 0));
    odd = round(odd, Swar.word(text, at + Long.BYTES) & Swar.firstOfSixteen(end - at, 1));
    return mix(even) + odd;
  }

  private static long round(long hash, long word) {
    return Long.rotateLeft(hash + word * OTHER_MIX, 31) * MIX;
  }
}
