package dev.inlay.internal.profile;

import dev.inlay.ColumnProfile;
import dev.inlay.internal.batch.Vector;
import java.util.Arrays;
import java.util.List;

/// Finds what a column takes in Parquet. Compressing takes longer than all the counting, so a batch
/// is encoded only when those that were have become too small a share of the column.
final class Weighing {
  private static final int MOST_PER_MEASURED = 48;

  /// A null takes about this much beside a value.
  private static final double NULL_SHARE = 0.01;

  private final long[] measuredBytes;
  private double measured;
  private double all;

  Weighing(int leaves) {
    this.measuredBytes = new long[leaves];
  }

  void add(Vector column, int rows, Ruler ruler) {
    double weight = NULL_SHARE * rows + valuesOf(column);
    all += weight;
    if (all > MOST_PER_MEASURED * measured) {
      List<Integer> sizes = ruler.leafSizes(column, rows);
      Arrays.setAll(measuredBytes, leaf -> measuredBytes[leaf] + sizes.get(leaf));
      measured += weight;
    }
  }

  private static long valuesOf(Vector vector) {
    long values = vector instanceof Vector.Leaf ? vector.present().size() : 0;
    for (Vector child : vector.children()) {
      values += valuesOf(child);
    }
    return values;
  }

  ColumnProfile.Count bytesOf(int leaf) {
    return measured == all
        ? new ColumnProfile.Count(measuredBytes[leaf], false)
        : new ColumnProfile.Count(Math.round(measuredBytes[leaf] * all / measured), true);
  }
}
