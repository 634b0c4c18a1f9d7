package dev.inlay.internal.batch;

import dev.inlay.internal.bytes.Capacity;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// What [Seeker#find] gives for every slot of a vector, in an array. That suits a tight loop, or
/// slots that are asked for in any order.
public final class SlotIndex {
  private int[] found = {};

  /// Returns an array that lasts until the next call, and may be longer than `slots`.
  public int[] of(Vector vector, int slots) {
    if (found.length < slots) {
      found = new int[Capacity.toHold(slots)];
    }
    Presence present = vector.present();
    char[] ids = vector instanceof Vector.Leaf leaf ? leaf.ids() : null;
    if (present.size() < slots) {
      Arrays.fill(found, 0, slots, Seeker.NULL);
    }
    for (int run = 0; run < present.runCount(); run++) {
      fill(found, present.runStart(run), present.runLength(run), ids, present.firstOrdinal(run));
    }
    if (vector instanceof Vector.Leaf leaf && leaf.entries().nulls() != null) {
      dropNulls(found, slots, leaf.entries().nulls());
    }
    return found;
  }

  private static void fill(int[] found, int start, int length, char @Nullable [] ids, int first) {
    if (ids == null) {
      for (int i = 0; i < length; i++) {
        found[start + i] = first + i;
      }
      return;
    }
    for (int i = 0; i < length; i++) {
      found[start + i] = ids[first + i];
    }
  }

  private static void dropNulls(int[] found, int slots, boolean[] nulls) {
    for (int slot = 0; slot < slots; slot++) {
      if (found[slot] != Seeker.NULL && nulls[found[slot]]) {
        found[slot] = Seeker.NULL;
      }
    }
  }
}
