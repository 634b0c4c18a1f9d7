package dev.inlay.internal.profile;

import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.bytes.Capacity;
import java.util.Arrays;

/// One thread's memory for the leaf that it is counting.
final class Scratch {
  /// The entries that are looked up together.
  static final int BLOCK = 256;

  final int[] selected = new int[BLOCK];
  final Lengths lengths = new Lengths();
  private int[] weights = {};
  private long[] keys = {};

  /// Returns how often a leaf has each of its entries: 0 for one that is null or unused.
  int[] weigh(Vector.Leaf leaf) {
    int entries = leaf.entries().size();
    if (weights.length < entries) {
      weights = new int[Capacity.toHold(entries)];
    }
    Arrays.fill(weights, 0, entries, leaf.ids() == null ? 1 : 0);
    if (leaf.ids() != null) {
      countIds(leaf.ids(), leaf.present().size(), weights);
    }
    boolean[] nulls = leaf.entries().nulls();
    for (int entry = 0; nulls != null && entry < entries; entry++) {
      weights[entry] = nulls[entry] ? 0 : weights[entry];
    }
    return weights;
  }

  private static void countIds(char[] ids, int count, int[] weights) {
    for (int i = 0; i < count; i++) {
      weights[ids[i]]++;
    }
  }

  long[] keys(int count) {
    if (keys.length < count) {
      keys = new long[Capacity.toHold(count)];
    }
    return keys;
  }
}
