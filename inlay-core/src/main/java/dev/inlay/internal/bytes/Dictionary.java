package dev.inlay.internal.bytes;

import java.util.Arrays;

/// Numbers distinct byte strings in order of first appearance.
///
/// Each string has a key of two words. Up to fifteen bytes, the key is the string and its length,
/// so finding it takes no loop and never touches the stored strings. Beyond that it is a hash.
public final class Dictionary {
  public static final int ABSENT = -1;

  private static final int LONGEST_INLINE = 15;
  private static final long MIX = 0x9e3779b97f4a7c15L;
  private static final long OTHER_MIX = 0xc2b2ae3d27d4eb4fL;
  private static final int FIRST_SLOTS = 16;
  private static final int CACHE_LINE = 64;

  private final ByteStrings strings = new ByteStrings();

  /// The keys by id, after one that matches nothing and that empty slots point to.
  private long[] keys = {0, -1, 0, 0};

  /// The index in [#keys] of each slot's key.
  private int[] slots = new int[FIRST_SLOTS];

  /// Only keeps the compiler from dropping the reads of [#prefetch].
  long prefetched;

  /// Returns the id of a stretch of a padded buffer, adding it if it is new.
  public int intern(byte[] text, int start, int end) {
    int id = findQuickly(text, start, end - start);
    return id != ABSENT ? id : probe(text, start, end);
  }

  /// Returns the id of a short string that is in its first slot, which nearly all are.
  public int findQuickly(byte[] text, int start, int length) {
    if (length > LONGEST_INLINE) {
      return ABSENT;
    }
    long first = firstKey(text, start, length);
    long second = secondKey(text, start, length);
    int at = slots[slotOf(first, second)];
    return ((keys[at] ^ first) | (keys[at + 1] ^ second)) == 0 ? (at >> 1) - 1 : ABSENT;
  }

  private static long firstKey(byte[] text, int start, int length) {
    return Swar.word(text, start) & Swar.firstOfSixteen(length, 0);
  }

  private static long secondKey(byte[] text, int start, int length) {
    return (Swar.word(text, start + 8) & Swar.firstOfSixteen(length, 1)) | ((long) length << 56);
  }

  private int slotOf(long first, long second) {
    long mixed = first * MIX + second * OTHER_MIX;
    return (int) (((mixed ^ (mixed >>> 32)) * MIX) >>> 36) & (slots.length - 1);
  }

  /// The same as [#intern], for a string that was not found quickly.
  public int probe(byte[] text, int start, int end) {
    int length = end - start;
    boolean inline = length <= LONGEST_INLINE;
    long first = inline ? firstKey(text, start, length) : hash(text, start, end);
    long second = inline ? secondKey(text, start, length) : Long.MIN_VALUE | length;
    for (int slot = slotOf(first, second); ; slot = (slot + 1) & (slots.length - 1)) {
      int at = slots[slot];
      if (at == 0) {
        strings.add(text, start, end);
        return insert(slot, first, second);
      }
      int id = (at >> 1) - 1;
      if (keys[at] == first && keys[at + 1] == second && (inline || holds(id, text, start, end))) {
        return id;
      }
    }
  }

  /// Takes the first and last sixteen bytes without a loop, whose end would be mispredicted. For
  /// most names and labels that is all of them.
  private static long hash(byte[] text, int start, int end) {
    long hash =
        mix(
            mix(mix(Swar.word(text, start), Swar.word(text, start + 8)), Swar.word(text, end - 16)),
            Swar.word(text, end - 8));
    for (int at = start + 16; at < end - 16; at += 8) {
      hash = mix(hash, Swar.word(text, at));
    }
    return hash;
  }

  private static long mix(long hash, long word) {
    return Long.rotateLeft(hash * MIX, 29) ^ word;
  }

  /// Compares a string of sixteen bytes or more with an entry of the same length.
  private boolean holds(int id, byte[] text, int start, int end) {
    byte[] stored = strings.bytes();
    int shift = strings.offsets()[id] - start;
    long differences =
        (Swar.word(stored, start + shift) ^ Swar.word(text, start))
            | (Swar.word(stored, start + 8 + shift) ^ Swar.word(text, start + 8))
            | (Swar.word(stored, end - 16 + shift) ^ Swar.word(text, end - 16))
            | (Swar.word(stored, end - 8 + shift) ^ Swar.word(text, end - 8));
    return differences == 0
        && (end - start <= 32
            || Arrays.equals(stored, start + shift, end + shift, text, start, end));
  }

  private int insert(int slot, long first, long second) {
    int at = 2 * size();
    if (at == keys.length) {
      keys = Arrays.copyOf(keys, 2 * at);
    }
    keys[at] = first;
    keys[at + 1] = second;
    slots[slot] = at;
    // A collision costs a mispredicted branch, so tables that fit the cache are kept sparse.
    if (size() * (slots.length < 4096 ? 16L : 3L) > slots.length) {
      rehash();
    }
    return size() - 1;
  }

  private void rehash() {
    slots = new int[2 * slots.length];
    for (int at = 2; at <= 2 * size(); at += 2) {
      int slot = slotOf(keys[at], keys[at + 1]);
      while (slots[slot] != 0) {
        slot = (slot + 1) & (slots.length - 1);
      }
      slots[slot] = at;
    }
  }

  /// Reads the table in order. That fetches it into the processor's cache many times faster than
  /// lookups would, each of which waits for its own line.
  public void prefetch() {
    long sum = 0;
    for (int slot = 0; slot < slots.length; slot += CACHE_LINE / Integer.BYTES) {
      sum += slots[slot];
    }
    for (int at = 0; at < keys.length; at += CACHE_LINE / Long.BYTES) {
      sum += keys[at];
    }
    prefetched = sum;
  }

  public int size() {
    return strings.size();
  }

  /// The distinct strings, by id.
  public ByteStrings strings() {
    return strings;
  }

  public void clear() {
    if (slots.length > 64 * (size() + FIRST_SLOTS)) {
      slots = new int[FIRST_SLOTS];
      keys = Arrays.copyOf(keys, 4);
    } else if (size() > 0) {
      Arrays.fill(slots, 0);
    }
    strings.clear();
  }
}
