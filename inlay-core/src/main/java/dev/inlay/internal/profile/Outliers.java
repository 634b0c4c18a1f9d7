package dev.inlay.internal.profile;

import dev.inlay.internal.common.Words;
import java.util.ArrayList;
import java.util.List;

/// The values that a wide gap parts from the rest, as a year of 65535 is. A fence at some multiple
/// of the quartiles' range would flag the tail of every column of prices or counts.
///
/// @param from the index of the first of the rest among the keys seen, and `to` that after the last
/// @param hasLow whether anything lies below the rest, be it infinite or missed by a sample
record Outliers(Distribution all, int from, int to, boolean hasLow, boolean hasHigh) {
  private static final int FEWEST_VALUES = 5;

  /// How many times wider than all that lies before it a gap must be.
  private static final int GAP = 5;

  /// A sample has gaps in a long tail where the column has none.
  private static final int SAMPLED_GAP = 25;

  /// More than this share are a second cluster, unless they are one value that stands for
  /// "unknown".
  private static final double MOST_SHARE = 0.05;

  static Outliers of(Distribution all) {
    Frequencies seen = all.seen();
    int from = 0;
    int to = seen.keys.length;
    if (from < to && Double.isInfinite(placeOf(all, from))) {
      from++;
    }
    if (from < to && Double.isInfinite(placeOf(all, to - 1))) {
      to--;
    }
    boolean hasLow = Double.isInfinite(all.keys().placeOf(all.min()));
    boolean hasHigh = Double.isInfinite(all.keys().placeOf(all.max()));
    if (seen.sum(from, to) < FEWEST_VALUES || all.keys().scale() == Scale.TIME) {
      return new Outliers(all, from, to, hasLow, hasHigh);
    }
    int lower = Math.clamp(seen.indexAt(seen.total / 4), from, to - 1);
    int upper = Math.clamp(seen.indexAt(seen.total - 1 - seen.total / 4), from, to - 1);
    int first = lastBeforeGap(all, upper, lower, from, -1);
    int last = lastBeforeGap(all, first, upper, to - 1, 1);
    hasLow |=
        first > from
            || isGap(all, placeOf(all, last), placeOf(all, first), all.keys().placeOf(all.min()));
    hasHigh |=
        last < to - 1
            || isGap(all, placeOf(all, first), placeOf(all, last), all.keys().placeOf(all.max()));
    return new Outliers(all, first, last + 1, hasLow, hasHigh);
  }

  private static double placeOf(Distribution all, int index) {
    return all.keys().placeOf(all.seen().keys[index]);
  }

  /// Walks outward from one quartile to an end.
  ///
  /// @param opposite where the values on the other side are taken to end
  private static int lastBeforeGap(Distribution all, int opposite, int start, int end, int step) {
    Frequencies seen = all.seen();
    double anchor = placeOf(all, opposite);
    long beyond = step > 0 ? seen.sum(start + 1, end + 1) : seen.sum(end, start);
    for (int at = start; at != end; at += step) {
      boolean areFew = beyond <= MOST_SHARE * seen.total || at + step == end;
      if (areFew && isGap(all, anchor, placeOf(all, at), placeOf(all, at + step))) {
        return at;
      }
      beyond -= seen.counts[at + step];
    }
    return end;
  }

  /// Where most numbers are one, its size stands in for their range. A date is far by a year at
  /// least.
  private static boolean isGap(Distribution all, double anchor, double last, double next) {
    boolean isNumeric = all.keys().scale().isNumeric();
    double range = Math.abs(isNumeric && last == anchor ? last : last - anchor);
    double least =
        Math.max(
            isNumeric ? 0 : 365.0 * Scale.SECONDS_PER_DAY,
            (all.isSampled() ? SAMPLED_GAP : GAP) * range);
    return least > 0 && Math.abs(next - last) > least;
  }

  /// Says what lies beyond the gaps. Infinities have a flag of their own.
  List<String> describe() {
    List<String> found = new ArrayList<>();
    if (hasLow && from < to) {
      describe(all.min(), 0, from, from, "below the rest, which start at ", found);
    }
    if (hasHigh && from < to) {
      describe(
          all.max(), to, all.seen().keys.length, to - 1, "above the rest, which end at ", found);
    }
    return found;
  }

  private void describe(
      long extreme, int start, int end, int nearest, String side, List<String> found) {
    Frequencies seen = all.seen();
    boolean isInfinite = Double.isInfinite(all.keys().placeOf(extreme));
    int first = start < end && Double.isInfinite(placeOf(all, start)) ? start + 1 : start;
    int after = first < end && Double.isInfinite(placeOf(all, end - 1)) ? end - 1 : end;
    if (isInfinite && first == after) {
      return;
    }
    long farthest = !isInfinite ? extreme : seen.keys[nearest < first ? after - 1 : first];
    long count = all.scaled(seen.sum(first, after));
    String about = all.isSampled() ? "~" : "";
    String value = all.keys().valueOf(farthest).text();
    String subject =
        count <= 1
            ? value + " is"
            : after - first == 1 && !all.isSampled()
                ? value + " (" + Words.number(count) + " times) is"
                : about + Words.number(count) + " values, out to " + value + ", are";
    found.add(subject + " far " + side + about + all.keys().valueOf(seen.keys[nearest]).text());
  }
}
