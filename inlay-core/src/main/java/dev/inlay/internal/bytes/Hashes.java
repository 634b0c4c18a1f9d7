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

  /// Takes a stretch of a padded buffer through the rounds of xxHash.
  public static long of(byte[] text, int start, int end) {
    long hash = (end - start) * MIX;
    int at = start;
    for (; end - at >= Long.BYTES; at += Long.BYTES) {
      hash = round(hash, Swar.word(text, at));
    }
    return round(hash, Swar.firstBytes(Swar.word(text, at), end - at));
  }

  private static long round(long hash, long word) {
    return Long.rotateLeft(hash ^ (Long.rotateLeft(word * OTHER_MIX, 31) * MIX), 27) * MIX;
  }
}
