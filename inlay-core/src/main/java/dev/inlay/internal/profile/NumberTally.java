package dev.inlay.internal.profile;

import dev.inlay.ColumnProfile.Count;
import dev.inlay.ColumnProfile.Value;
import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.internal.batch.Vector;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.math.MathContext;
import java.util.function.IntToLongFunction;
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

  NumberTally(Scalar type, int slots, int sampled) {
    this.keys = Keys.of(type);
    this.counts = new KeyCounts(slots);
    this.sample = new Sample(sampled);
    this.narrowing = new Narrowing(keys);
  }

  /// @param numbers as [Entries.Numbers] holds them
  /// @param weights how often each comes
  void add(long[] numbers, int[] weights, int size, Scratch scratch) {
    synchronized (this) {
      if (keys.areReal()) {
        narrowing.seeReals(numbers, weights, size);
        long[] ordered = scratch.keys(size);
        sumReals(numbers, weights, size, ordered);
        count(ordered, weights, size, scratch.selected);
      } else {
        narrowing.seeTicks(numbers, weights, size);
        sumTicks(numbers, weights, size);
        count(numbers, weights, size, scratch.selected);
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
      lost +=
          (total - (next - added))
              + (term - added)
              + (weights[i] > 1 ? Math.fma(value, weights[i], -term) : 0);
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

  private void count(long[] ordered, int[] weights, int size, int[] selected) {
    for (int from = 0; from < size; from += Scratch.BLOCK) {
      int to = Math.min(size, from + Scratch.BLOCK);
      bound(ordered, weights, from, to);
      countSelected(
          ordered, weights, selected, counts.select(ordered, weights, from, to, selected));
    }
  }

  private void bound(long[] ordered, int[] weights, int from, int to) {
    long added = 0;
    for (int i = from; i < to; i++) {
      if ((ordered[i] < min || ordered[i] > max) && weights[i] != 0) {
        min = Math.min(min, ordered[i]);
        max = Math.max(max, ordered[i]);
      }
      added += weights[i];
    }
    values += added;
  }

  private void countSelected(long[] ordered, int[] weights, int[] selected, int count) {
    for (int i = 0; i < count; i++) {
      counts.add(ordered[selected[i]], weights[selected[i]]);
    }
  }

  /// Called in the order of the batches.
  void sample(Vector vector, IntToLongFunction numberOf) {
    sample.draw(
        vector,
        entry -> {
          long number = numberOf.applyAsLong(entry);
          long key = keys.areReal() ? Keys.ofReal(Double.longBitsToDouble(number)) : number;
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
              && (unbounded == Keys.realOf(min) || unbounded == Keys.realOf(max))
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
