package dev.inlay.internal.batch;

import org.jspecify.annotations.Nullable;

/// Finds a vector's value for a slot, at once where slots are asked for in order.
public final class Seeker {
  public static final int NULL = -1;

  private final Presence present;
  private final char @Nullable [] ids;
  private final boolean @Nullable [] nulls;
  private int run = -1;
  private int runStart;
  private int runEnd;
  private int nextRunStart;
  private int shift;

  public Seeker(Vector vector) {
    present = vector.present();
    ids = vector instanceof Vector.Leaf leaf ? leaf.ids() : null;
    nulls = vector instanceof Vector.Leaf leaf ? leaf.entries().nulls() : null;
  }

  /// Returns a leaf's entry, another vector's ordinal, or [#NULL].
  public int find(int slot) {
    if (slot >= nextRunStart || slot < runStart) {
      moveTo(slot);
    }
    if (slot >= runEnd) {
      return NULL;
    }
    int entry = ids == null ? slot + shift : ids[slot + shift];
    return nulls != null && nulls[entry] ? NULL : entry;
  }

  private void moveTo(int slot) {
    run = slot < runStart ? -1 : run;
    while (run + 1 < present.runCount() && present.runStart(run + 1) <= slot) {
      run++;
    }
    runStart = run < 0 ? 0 : present.runStart(run);
    runEnd = run < 0 ? 0 : runStart + present.runLength(run);
    shift = run < 0 ? 0 : present.firstOrdinal(run) - runStart;
    nextRunStart = run + 1 < present.runCount() ? present.runStart(run + 1) : Integer.MAX_VALUE;
  }
}
