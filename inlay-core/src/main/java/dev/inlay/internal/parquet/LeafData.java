package dev.inlay.internal.parquet;

import dev.inlay.internal.batch.Vector;
import org.jspecify.annotations.Nullable;

/// A leaf as Parquet stores it: levels, and a value for each entry at the highest level.
record LeafData(Levels levels, Values values, char @Nullable [] ids) {
  private static final int FEWEST_RUNS = 256;
  private static final int LONGEST_SHORT_RUN = 16;

  /// Turns the values that stand for null into nulls. Reuses the leaf's arrays.
  static LeafData of(Vector.Leaf leaf, Levels levels, LevelArrays arrays) {
    Values values = Values.of(leaf.id().type(), leaf.entries());
    boolean[] nulls = leaf.entries().nulls();
    if (nulls == null) {
      return new LeafData(levels, values, leaf.ids());
    }
    char[] ids = leaf.ids();
    char[] definition = arrays.definition(levels.maxDefinition(), levels.size());
    lowerNulls(levels, ids, nulls, definition);
    Values kept = values.without(nulls);
    int count = ids == null ? kept.size() : renumber(ids, levels.slots(), nulls);
    return new LeafData(
        new Levels(
            levels.repetition(),
            definition,
            null,
            levels.size(),
            count,
            levels.maxRepetition(),
            levels.maxDefinition()),
        kept,
        ids);
  }

  /// @param after the levels' own array, if they have one
  private static void lowerNulls(
      Levels levels, char @Nullable [] ids, boolean[] nulls, char[] after) {
    char[] before = levels.definition();

    int highest = levels.maxDefinition();
    for (int at = 0, value = 0; at < levels.size(); at++) {
      if (before == null || before[at] == highest) {
        after[at] = (char) (highest - (nulls[Values.entry(ids, value++)] ? 1 : 0));
      }
    }
  }

  /// Drops the ids of null entries and closes the gaps among the rest. Returns how many are left.
  private static int renumber(char[] ids, int count, boolean[] nulls) {
    int[] newIds = new int[nulls.length];
    for (int entry = 0, next = 0; entry < nulls.length; entry++) {
      newIds[entry] = nulls[entry] ? -1 : next++;
    }
    int kept = 0;
    for (int at = 0; at < count; at++) {
      int id = newIds[ids[at]];
      ids[kept] = (char) id;
      kept += ~id >>> 31;
    }
    return kept;
  }

  int count() {
    return levels.slots();
  }

  /// Returns the bounds of some values, comparing each entry of a dictionary only once.
  @Nullable Bounds bounds(int from, int to) {
    if (to - from == count()) {
      return values.bounds(null, 0, values.size());
    }
    if (ids == null) {
      return values.bounds(null, from, to);
    }
    boolean[] used = new boolean[values.size()];
    for (int at = from; at < to; at++) {
      used[ids[at]] = true;
    }
    char[] distinct = new char[used.length];
    int size = 0;
    for (int id = 0; id < used.length; id++) {
      distinct[size] = (char) id;
      size += used[id] ? 1 : 0;
    }
    return values.bounds(distinct, 0, size);
  }

  int idWidth() {
    return Hybrid.widthOf(Math.max(1, values.size() - 1));
  }

  /// Whether values mostly come once, a few times in a row, as the times in a log do. A codec
  /// stores such repeats for almost nothing, but cannot compress ids that keep rising.
  boolean repeatsInShortRuns() {
    if (ids == null || values.size() < Math.max(FEWEST_RUNS, count() / LONGEST_SHORT_RUN)) {
      return false;
    }
    int runs = 1;
    for (int at = 1; at < count(); at++) {
      runs += ids[at] == ids[at - 1] ? 0 : 1;
    }
    return 4L * runs < 5L * values.size();
  }

  /// Whether the dictionary and its ids are smaller than plain values of the same mean size.
  boolean dictionaryPays() {
    double plain = (double) values.plainBytes() / Math.max(1, values.size()) * count();
    return ids != null && values.plainBytes() + (double) count() * idWidth() / 8 < plain;
  }
}
