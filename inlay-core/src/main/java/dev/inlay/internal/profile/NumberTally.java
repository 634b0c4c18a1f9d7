package dev.inlay.internal.profile;

import dev.inlay.ColumnProfile.Count;
import dev.inlay.ColumnProfile.Value;
import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.internal.batch.Entries;
import dev.inlay.internal.batch.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import org.jspecify.annotations.Nullable;

/// Takes the figures of a column of numbers, bools, dates or times. Any thread may add to it.
final class NumberTally {
  final Keys keys;
  private final KeyCounts counts;
  private final Sample sample;
  private final Narrowing narrowing;
  private long min = Long.MAX_VALUE;
  private long max = Long.MIN_VALUE;
  private long values;
  private long nans;
  private BigDecimal sum = BigDecimal.ZERO;

  /// What infinities, or sums past the largest double, come to; else 0.
  private double unbounded;

  NumberTally(Scalar type, int slots) {
    this.keys = Keys.of(type);
    this.counts = new KeyCounts(slots);
    this.sample = new Sample(slots / 4);
    this.narrowing = new Narrowing(keys);
  }

  void add(Vector.Leaf leaf, Scratch scratch) {
    long[] numbers = ((Entries.Numbers) leaf.entries()).values();
    int size = leaf.entries().size();
    int[] weights = scratch.weigh(leaf);
    synchronized (this) {
      if (keys.areReal()) {
        narrowing.seeReals(numbers, weights, size);
        long[] ordered = scratch.keys(size);
        sumReals(numbers, weights, size, ordered);
        count(ordered, weights, size);
      } else {
        narrowing.seeTicks(numbers, weights, size);
        sumTicks(numbers, weights, size);
        count(numbers, weights, size);
      }
    }
  }

  /// Also gives each its key, and takes NaN's weight away. The rounding errors of the sum are
  /// summed beside it (Knuth's TwoSum).
  private void sumReals(long[] bits, int[] weights, int size, long[] ordered) {
    double total = 0;
    double lost = 0;
    for (int i = 0; i < size; i++) {
      double value = weights[i] == 0 ? 0 : Double.longBitsToDouble(bits[i]);
      ordered[i] = Keys.ofReal(value);
      if (Double.isNaN(value)) {
        nans += weights[i];
        weights[i] = 0;
        continue;
      }
      double term = value * weights[i];
      double next = total + term;
      double added = next - total;
      lost += (total - (next - added)) + (term - added);
      total = next;
    }
    if (Double.isFinite(total + lost)) {
      sum = sum.add(new BigDecimal(total)).add(new BigDecimal(lost));
    } else {
      unbounded += total;
    }
  }

  /// A batch has fewer than 2^31 values, so neither half can overflow.
  private void sumTicks(long[] ticks, int[] weights, int size) {
    long high = 0;
    long low = 0;
    for (int i = 0; i < size; i++) {
      high += (ticks[i] >> 32) * weights[i];
      low += (ticks[i] & 0xffffffffL) * weights[i];
    }
    sum =
        sum.add(
            new BigDecimal(BigInteger.valueOf(high).shiftLeft(32).add(BigInteger.valueOf(low))));
  }

  private void count(long[] ordered, int[] weights, int size) {
    long lowest = min;
    long highest = max;
    long added = 0;
    for (int i = 0; i < size; i++) {
      if (weights[i] != 0) {
        lowest = Math.min(lowest, ordered[i]);
        highest = Math.max(highest, ordered[i]);
        added += weights[i];
        counts.add(ordered[i], weights[i]);
      }
    }
    min = lowest;
    max = highest;
    values += added;
  }

  /// Called in the order of the batches.
  void sample(Vector.Leaf leaf) {
    long[] numbers = ((Entries.Numbers) leaf.entries()).values();
    sample.draw(
        leaf,
        entry -> {
          long key =
              keys.areReal()
                  ? Keys.ofReal(Double.longBitsToDouble(numbers[entry]))
                  : numbers[entry];
          if (!keys.areReal() || key != Keys.NAN) {
            sample.add(key);
          }
        });
  }

  /// The values that are neither null nor NaN.
  long values() {
    return values;
  }

  long nans() {
    return nans;
  }

  /// Returns null where there are no values.
  @Nullable Distribution distribution() {
    return values == 0
        ? null
        : new Distribution(
            keys,
            counts.isExact() ? counts.sorted() : sample.sorted(),
            min,
            max,
            values,
            !counts.isExact());
  }

  Count distinct(@Nullable Distribution distribution) {
    return counts.distinct(
        values, distribution != null && !distribution.seen().hasRepeats() && !counts.hasRepeats());
  }

  @Nullable Value mean() {
    if (keys.areReal() && unbounded != 0) {
      return Double.isInfinite(unbounded)
              && (unbounded == keys.placeOf(min) || unbounded == keys.placeOf(max))
          ? Keys.valueOfReal(unbounded)
          : null;
    }
    if (Double.isInfinite(keys.placeOf(min)) || Double.isInfinite(keys.placeOf(max))) {
      return null;
    }
    BigDecimal mean = sum.divide(BigDecimal.valueOf(values), MathContext.DECIMAL128);
    return keys.areReal()
        ? Keys.valueOfReal(Math.clamp(mean.doubleValue(), Keys.realOf(min), Keys.realOf(max)))
        : keys.valueOfTicks(
            mean.round(new MathContext(Math.max(17, mean.precision() - mean.scale() + 2))));
  }

  DataType narrowest() {
    if (values == 0) {
      return keys.type();
    }
    return keys.areReal()
        ? narrowing.ofReals(Keys.realOf(min), Keys.realOf(max))
        : narrowing.ofTicks(min, max);
  }
}
