package dev.inlay.internal.profile;

import dev.inlay.ColumnProfile.Count;
import dev.inlay.ColumnProfile.Frequent;
import dev.inlay.ColumnProfile.Value;
import dev.inlay.internal.batch.Entries;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.bytes.ByteStrings;
import dev.inlay.internal.bytes.Hashes;
import dev.inlay.internal.bytes.Swar;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Takes the figures of a column of byte strings, which it tells apart by 64-bit hashes. Any thread
/// may add to it.
final class TextTally {
  /// One byte more than this is kept of a string, which shows that it goes on.
  static final int LONGEST = 256;

  private final Function<byte[], Value> speller;
  private final KeyCounts counts;
  private final Sample sample;
  private final Leaders leaders = new Leaders();
  private byte[] min = {};
  private byte[] max = {};
  private long values;

  TextTally(Function<byte[], Value> speller, int slots) {
    this.speller = speller;
    this.counts = new KeyCounts(slots);
    this.sample = new Sample(Math.max(slots / 16, 64));
  }

  void add(ByteStrings strings, int[] weights, Scratch scratch) {
    long[] hashes = scratch.keys(strings.size());
    Hashes.ofAll(strings, hashes);
    synchronized (this) {
      bound(strings.bytes(), strings.offsets(), strings.size(), weights);
      for (int from = 0; from < strings.size(); from += Scratch.BLOCK) {
        int found =
            counts.select(
                hashes,
                weights,
                from,
                Math.min(strings.size(), from + Scratch.BLOCK),
                scratch.selected);
        count(strings, weights, hashes, scratch.selected, found);
      }
    }
  }

  /// Most strings are told from the extremes by their first eight bytes.
  private void bound(byte[] text, int[] offsets, int size, int[] weights) {
    long lowest = values == 0 ? Long.MAX_VALUE : prefixOf(Swar.padded(min), 0, min.length);
    long highest = prefixOf(Swar.padded(max), 0, max.length);
    for (int i = 0; i < size; i++) {
      if (weights[i] == 0) {
        continue;
      }
      long prefix = prefixOf(text, offsets[i], offsets[i + 1]);
      if (prefix <= lowest && (values == 0 || compare(text, offsets[i], offsets[i + 1], min) < 0)) {
        min = head(text, offsets[i], offsets[i + 1]);
        lowest = prefix;
      }
      if (prefix >= highest && compare(text, offsets[i], offsets[i + 1], max) > 0) {
        max = head(text, offsets[i], offsets[i + 1]);
        highest = prefix;
      }
      values += weights[i];
    }
  }

  private static long prefixOf(byte[] text, int start, int end) {
    long word = Swar.word(text, start);
    return Long.reverseBytes(end - start < Long.BYTES ? Swar.firstBytes(word, end - start) : word)
        ^ Long.MIN_VALUE;
  }

  private void count(ByteStrings strings, int[] weights, long[] hashes, int[] selected, int found) {
    for (int at = 0; at < found; at++) {
      int entry = selected[at];
      long count = counts.add(hashes[entry], weights[entry]);
      if (counts.isExact() && leaders.mayTake(count)) {
        leaders.offer(
            hashes[entry],
            count,
            strings.bytes(),
            strings.offsets()[entry],
            strings.offsets()[entry + 1]);
      }
    }
  }

  static byte[] head(byte[] text, int start, int end) {
    return Arrays.copyOfRange(text, start, start + Math.min(end - start, LONGEST + 1));
  }

  static int compare(byte[] text, int start, int end, byte[] head) {
    return Arrays.compareUnsigned(
        text, start, start + Math.min(end - start, LONGEST + 1), head, 0, head.length);
  }

  /// Called in the order of the batches.
  void sample(Vector.Leaf leaf) {
    ByteStrings strings = ((Entries.Strings) leaf.entries()).values();
    sample.draw(
        leaf,
        entry -> {
          int start = strings.offsets()[entry];
          int end = strings.offsets()[entry + 1];
          sample.add(
              Hashes.of(strings.bytes(), start, end),
              strings.bytes(),
              start,
              start + Math.min(end - start, LONGEST + 1));
        });
  }

  long values() {
    return values;
  }

  @Nullable Value min() {
    return values == 0 ? null : speller.apply(min);
  }

  @Nullable Value max() {
    return values == 0 ? null : speller.apply(max);
  }

  ByteStrings sampled() {
    return sample.texts();
  }

  Count distinct() {
    return counts.distinct(
        values, !counts.isExact() && !counts.hasRepeats() && !sample.sorted().hasRepeats());
  }

  List<Frequent> commonest() {
    List<Frequent> commonest = new ArrayList<>();
    if (counts.isExact()) {
      for (Leaders.Leader leader : leaders.ranked()) {
        commonest.add(new Frequent(speller.apply(leader.text()), new Count(leader.count(), false)));
      }
      return commonest;
    }
    Frequencies seen = sample.sorted();
    for (int index : seen.commonest(Leaders.MOST, Sample.FEWEST_OF_A_COMMON_VALUE)) {
      long count = Math.round((double) seen.counts[index] * values / seen.total);
      commonest.add(
          new Frequent(speller.apply(sample.textOf(seen.keys[index])), new Count(count, true)));
    }
    return commonest;
  }
}
