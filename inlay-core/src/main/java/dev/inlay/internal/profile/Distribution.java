package dev.inlay.internal.profile;

import dev.inlay.ColumnProfile.Bin;
import dev.inlay.ColumnProfile.Count;
import dev.inlay.ColumnProfile.Frequent;
import dev.inlay.ColumnProfile.Spread;
import dev.inlay.ColumnProfile.Value;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// How the values of a column are spread.
///
/// @param seen all the values, or a sample of them
/// @param min of all the values, as is `max`
record Distribution(
    Keys keys, Frequencies seen, long min, long max, long values, boolean isSampled) {
  private static final int MOST_BINS = 20;

  Spread spread(boolean isOfLengths, @Nullable Value mean, Outliers outliers) {
    return new Spread(
        isOfLengths,
        keys.valueOf(min),
        keys.valueOf(max),
        mean,
        List.of(quantile(0.25), quantile(0.5), quantile(0.75)),
        histogram(outliers),
        isSampled);
  }

  /// A sample of a column that is nearly all NaN may have none of its numbers.
  private Value quantile(double share) {
    if (seen.total == 0) {
      return keys.between(min, max, share);
    }
    double rank = (seen.total - 1) * share;
    return keys.between(
        seen.keys[seen.indexAt((long) rank)],
        seen.keys[seen.indexAt((long) Math.ceil(rank))],
        rank % 1);
  }

  private List<Bin> histogram(Outliers outliers) {
    if (outliers.from() == outliers.to()) {
      return List.of();
    }
    double low = keys.placeOf(outliers.hasLow() ? seen.keys[outliers.from()] : min);
    double high = keys.placeOf(outliers.hasHigh() ? seen.keys[outliers.to() - 1] : max);
    double[] edges = keys.scale().edges(low, high, MOST_BINS);
    List<Bin> bins = new ArrayList<>();
    for (int bin = 0, index = outliers.from(); bin + 1 < edges.length; bin++) {
      int first = index;
      while (index < outliers.to()
          && (bin + 2 == edges.length || keys.placeOf(seen.keys[index]) < edges[bin + 1])) {
        index++;
      }
      bins.add(new Bin(edge(edges[bin]), edge(edges[bin + 1]), scaled(seen.sum(first, index))));
    }
    return bins;
  }

  private Value edge(double place) {
    return new Value(keys.scale().spell(place), place);
  }

  /// Returns how many of all values some that were seen stand for.
  long scaled(long count) {
    return isSampled ? Math.round((double) count * values / seen.total) : count;
  }

  List<Frequent> commonest() {
    List<Frequent> commonest = new ArrayList<>();
    for (int index :
        seen.commonest(Leaders.MOST, isSampled ? Sample.FEWEST_OF_A_COMMON_VALUE : 1)) {
      commonest.add(
          new Frequent(
              keys.valueOf(seen.keys[index]), new Count(scaled(seen.counts[index]), isSampled)));
    }
    return commonest;
  }
}
