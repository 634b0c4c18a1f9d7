package dev.inlay.internal.bytes;

import java.util.Arrays;

/// Numbers distinct byte strings in order of first appearance.
///
/// A string of up to seven bytes is its own key, so finding it compares one word and never touches
/// the stored strings. A longer one has a hash for its key, with the top bit set.
public final class Dictionary {
  private static final long MIX = 0x9e3779b97f4a7c15L;
  private static final int FIRST_SLOTS = 8;

  private final ByteStrings strings = new ByteStrings();
  private long[] keys = new long[FIRST_SLOTS];
  private int[] ids = new int[FIRST_SLOTS];

  /// Returns the id of a stretch of a padded buffer, adding it if it is new.
  public int intern(byte[] text, int start, int end) {
    int length = end - start;
    if (length < 8) {
      long key = Swar.firstBytes(Swar.word(text, start), length) | ((length + 1L) << 56);
      int slot = slotOf(key);
      return keys[slot] == key ? ids[slot] : probe(key, text, start, end);
    }
    return probe(hash(text, start, end), text, start, end);
  }

  private int probe(long key, byte[] text, int start, int end) {
    for (int slot = slotOf(key); ; slot = (slot + 1) & (keys.length - 1)) {
      if (keys[slot] == 0) {
        return insert(slot, key, text, start, end);
      }
      if (keys[slot] == key && (key > 0 || holds(ids[slot], text, start, end))) {
        return ids[slot];
      }
    }
  }

  private int slotOf(long key) {
    return (int) ((key * MIX) >>> Long.numberOfLeadingZeros(keys.length - 1L));
  }

  private static long hash(byte[] text, int start, int end) {
    long hash = Swar.word(text, end - 8) + end - start;
    for (int at = start; at < end - 8; at += 8) {
      hash = Long.rotateLeft(hash * MIX, 29) ^ Swar.word(text, at);
    }
    hash *= MIX;
    return (hash ^ hash >>> 32) | Long.MIN_VALUE;
  }

  private boolean holds(int id, byte[] text, int start, int end) {
    int[] offsets = strings.offsets();
    return offsets[id + 1] - offsets[id] == end - start
        && Swar.equal(strings.bytes(), offsets[id], text, start, end - start);
  }

  private int insert(int slot, long key, byte[] text, int start, int end) {
    int id = strings.size();
    strings.add(text, start, end);
    keys[slot] = key;
    ids[slot] = id;
    // A collision costs a mispredicted branch, so tables that fit the cache are kept sparse.
    if (id * (keys.length < 4096 ? 8L : 2L) >= keys.length) {
      rehash();
    }
    return id;
  }

  private void rehash() {
    long[] oldKeys = keys;
    int[] oldIds = ids;
    keys = new long[2 * oldKeys.length];
    ids = new int[keys.length];
    for (int old = 0; old < oldKeys.length; old++) {
      if (oldKeys[old] != 0) {
        int slot = slotOf(oldKeys[old]);
        while (keys[slot] != 0) {
          slot = (slot + 1) & (keys.length - 1);
        }
        keys[slot] = oldKeys[old];
        ids[slot] = oldIds[old];
      }
    }
  }

  public int size() {
    return strings.size();
  }

  /// The distinct strings, by id.
  public ByteStrings strings() {
    return strings;
  }

  public void clear() {
    if (keys.length > 32 * (size() + FIRST_SLOTS)) {
      keys = new long[FIRST_SLOTS];
      ids = new int[FIRST_SLOTS];
    } else if (size() > 0) {
      Arrays.fill(keys, 0);
    }
    strings.clear();
  }
}
