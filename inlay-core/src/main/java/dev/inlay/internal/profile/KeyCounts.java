package dev.inlay.internal.profile;

import dev.inlay.ColumnProfile;
import dev.inlay.internal.bytes.Hashes;
import java.util.Arrays;

/// Counts how often each key comes, until there are too many. From then on it keeps only the keys
/// whose hashes start with so many zeros, which tells how many there are in all (Flajolet, "On
/// adaptive sampling"). What it holds does not depend on the order of the keys.
final class KeyCounts {
  private static final int FIRST_SLOTS = 16;
  private static final int GROWTH = 4;
  private static final int LONGS_IN_CACHE = 1024;

  /// Once keys are dropped, a table that fits the processor's cache estimates well enough.
  private static final int SLOTS_TO_ESTIMATE = 1 << 16;

  private final int mostSlots;

  /// Each slot is a key and its count, which is 0 where the slot is free.
  private long[] slots = new long[2 * FIRST_SLOTS];

  private int size;
  private int zeros;
  private long droppedBits;

  /// Only keeps the compiler from dropping the reads of [#prefetch].
  long prefetched;

  /// @param mostSlots a power of two
  KeyCounts(int mostSlots) {
    this.mostSlots = mostSlots;
  }

  /// Lists those of some keys that count, and returns how many they are. Their slots are read in a
  /// loop without branches, which waits for many at once.
  int select(long[] keys, int[] weights, int from, int to, int[] selected) {
    int count = 0;
    for (int i = from; i < to; i++) {
      selected[count] = i;
      count += (Hashes.mix(keys[i]) & droppedBits) == 0 ? Integer.signum(weights[i]) : 0;
    }
    if (slots.length > LONGS_IN_CACHE) {
      prefetch(keys, selected, count);
    }
    return count;
  }

  private void prefetch(long[] keys, int[] selected, int count) {
    long sum = 0;
    for (int i = 0; i < count; i++) {
      sum += slots[(int) Hashes.mix(keys[selected[i]]) & (slots.length - 2)];
    }
    prefetched = sum;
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

  /// The table is kept half empty.
  private void makeRoom() {
    if (isExact() && slots.length < 2 * mostSlots) {
      refill(Math.min(GROWTH * slots.length, 2 * mostSlots));
      return;
    }
    int wanted = Math.min(mostSlots, SLOTS_TO_ESTIMATE);
    while (size > wanted / 2) {
      droppedBits = -1L << - ++zeros;
      size = kept();
    }
    refill(2 * wanted);
  }

  private int kept() {
    int kept = 0;
    for (int at = 0; at < slots.length; at += 2) {
      kept += (Hashes.mix(slots[at]) & droppedBits) == 0 ? Long.signum(slots[at + 1]) : 0;
    }
    return kept;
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
    long estimate = Math.max((long) size << zeros, mostSlots / 2 + 1);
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
