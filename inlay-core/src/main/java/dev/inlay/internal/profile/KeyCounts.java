package dev.inlay.internal.profile;

import dev.inlay.ColumnProfile;
import dev.inlay.internal.bytes.Hashes;
import java.util.Arrays;

/// Counts how often each key comes, until there are too many. From then on it keeps only the keys
/// whose hashes start with so many zeros, which tells how many there are in all (Flajolet, "On
/// adaptive sampling"). What it holds does not depend on the order of the keys.
final class KeyCounts {
  private static final int FIRST_SLOTS = 16;

  private final int mostSlots;

  /// Each slot is a key and its count, which is 0 where the slot is free.
  private long[] slots = new long[2 * FIRST_SLOTS];

  private int size;
  private int zeros;
  private long droppedBits;

  /// @param mostSlots a power of two
  KeyCounts(int mostSlots) {
    this.mostSlots = mostSlots;
  }

  /// Returns the key's count so far, or 0 if it is not kept.
  long add(long key, long times) {
    long hash = Hashes.mix(key);
    if ((hash & droppedBits) != 0) {
      return 0;
    }
    int at = find(key, hash);
    long before = slots[at + 1];
    slots[at] = key;
    slots[at + 1] = before + times;
    if (before == 0 && ++size > slots.length / 4) {
      makeRoom();
    }
    return before + times;
  }

  private int find(long key, long hash) {
    int mask = slots.length - 2;
    int at = (int) hash & mask;
    while (slots[at + 1] != 0 && slots[at] != key) {
      at = (at + 2) & mask;
    }
    return at;
  }

  /// The table is kept half empty while it can grow, and at its largest a quarter.
  private void makeRoom() {
    if (slots.length < 2 * mostSlots) {
      refill(2 * slots.length);
    }
    while (size > mostSlots / 4 * 3) {
      droppedBits = -1L << - ++zeros;
      refill(slots.length);
    }
  }

  private void refill(int length) {
    long[] old = slots;
    slots = new long[length];
    size = 0;
    for (int from = 0; from < old.length; from += 2) {
      long hash = Hashes.mix(old[from]);
      if (old[from + 1] != 0 && (hash & droppedBits) == 0) {
        int at = find(old[from], hash);
        slots[at] = old[from];
        slots[at + 1] = old[from + 1];
        size++;
      }
    }
  }

  boolean isExact() {
    return zeros == 0;
  }

  /// @param values how many were added
  /// @param isUnique whether nothing has shown that any of them repeats
  ColumnProfile.Count distinct(long values, boolean isUnique) {
    if (isExact()) {
      return new ColumnProfile.Count(size, false);
    }
    long estimate = Math.max((long) size << zeros, mostSlots / 4 * 3 + 1);
    boolean mayBeAll = values - estimate < 4 * estimate / Math.sqrt(size);
    return new ColumnProfile.Count(
        isUnique && mayBeAll ? values : Math.min(estimate, values - 1), true);
  }

  boolean hasRepeats() {
    for (int at = 1; at < slots.length; at += 2) {
      if (slots[at] > 1) {
        return true;
      }
    }
    return false;
  }

  /// Returns the keys that are kept, in order.
  Frequencies sorted() {
    long[] keys = new long[size];
    for (int at = 0, found = 0; at < slots.length; at += 2) {
      if (slots[at + 1] != 0) {
        keys[found++] = slots[at];
      }
    }
    Arrays.sort(keys);
    long[] counts = new long[size];
    for (int i = 0; i < size; i++) {
      counts[i] = slots[find(keys[i], Hashes.mix(keys[i])) + 1];
    }
    return new Frequencies(keys, counts);
  }
}
