package dev.inlay.internal.batch;

import dev.inlay.internal.bytes.Capacity;
import java.util.Arrays;

/// Which slots of a column hold a value, as runs. A full column is one run, and a column that is
/// nearly always null costs nearly nothing, however many rows there are.
///
/// A slot is a row, an item of the parent list, or one of the parent's non-null structs. Values are
/// numbered by their ordinal, which counts only the slots that have one.
public final class Presence {
  /// Each run's first slot and first ordinal.
  private int[] runs = new int[2];

  private int runCount;
  private int size;
  private int nextSlot = -1;

  public static Presence ofAll(int slots) {
    Presence all = new Presence();
    all.addRun(0, slots);
    return all;
  }

  /// Marks a slot after all those marked so far, and returns its ordinal.
  public int add(int slot) {
    if (slot != nextSlot) {
      startRun(slot);
    }
    nextSlot = slot + 1;
    return size++;
  }

  public void addRun(int firstSlot, int length) {
    if (length > 0) {
      if (firstSlot != nextSlot) {
        startRun(firstSlot);
      }
      nextSlot = firstSlot + length;
      size += length;
    }
  }

  private void startRun(int slot) {
    if (2 * runCount + 2 > runs.length) {
      runs = Arrays.copyOf(runs, Capacity.toHold(2 * runCount + 2));
    }
    runs[2 * runCount] = slot;
    runs[2 * runCount + 1] = size;
    runCount++;
  }

  /// The number of values.
  public int size() {
    return size;
  }

  public int runCount() {
    return runCount;
  }

  public int runStart(int run) {
    return runs[2 * run];
  }

  public int firstOrdinal(int run) {
    return runs[2 * run + 1];
  }

  public int runLength(int run) {
    return (run + 1 < runCount ? runs[2 * run + 3] : size) - runs[2 * run + 1];
  }

  public int slotOf(int ordinal) {
    int low = 0;
    for (int high = runCount - 1; low < high; ) {
      int middle = (low + high + 1) >>> 1;
      if (runs[2 * middle + 1] <= ordinal) {
        low = middle;
      } else {
        high = middle - 1;
      }
    }
    return runs[2 * low] + ordinal - runs[2 * low + 1];
  }

  /// Returns a bit for each of some slots, set where it has a value.
  public long[] bitmap(int from, int to) {
    long[] words = new long[(to - from) / Long.SIZE + 1];
    for (int run = 0; run < runCount && runStart(run) < to; run++) {
      int end = Math.min(runStart(run) + runLength(run), to) - from;
      for (int at = Math.max(runStart(run) - from, 0); at < end; at = (at | 63) + 1) {
        words[at >>> 6] |= -1L >>> (Long.SIZE - Math.min(end - at, Long.SIZE)) << at;
      }
    }
    return words;
  }

  public void clear() {
    if (Capacity.isWasteful(runs.length, runCount)) {
      runs = new int[2];
    }
    runCount = 0;
    size = 0;
    nextSlot = -1;
  }
}
