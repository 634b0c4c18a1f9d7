package dev.inlay.internal.profile;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Distinct keys in ascending order, and how often each comes.
final class Frequencies {
  final long[] keys;
  final long[] counts;
  final long total;

  Frequencies(long[] keys, long[] counts) {
    this.keys = keys;
    this.counts = counts;
    this.total = sum(0, keys.length);
  }

  /// @param all is sorted in place
  static Frequencies of(long[] all) {
    Arrays.sort(all);
    long[] counts = new long[all.length];
    int distinct = 0;
    for (long key : all) {
      if (distinct == 0 || all[distinct - 1] != key) {
        all[distinct++] = key;
      }
      counts[distinct - 1]++;
    }
    return new Frequencies(Arrays.copyOf(all, distinct), Arrays.copyOf(counts, distinct));
  }

  long sum(int from, int to) {
    long sum = 0;
    for (int i = from; i < to; i++) {
      sum += counts[i];
    }
    return sum;
  }

  /// Returns the index of the key that has so many values before it.
  int indexAt(long rank) {
    int index = 0;
    for (long passed = counts[0]; passed <= rank; passed += counts[index]) {
      index++;
    }
    return index;
  }

  boolean hasRepeats() {
    return total > keys.length;
  }

  /// Returns the indexes of the commonest keys that come at least so often; of equals, the lowest.
  List<Integer> commonest(int most, long least) {
    List<Integer> best = new ArrayList<>();
    long needed = least;
    for (int index = 0; index < keys.length; index++) {
      if (counts[index] >= needed) {
        int place = best.size();
        while (place > 0 && counts[best.get(place - 1)] < counts[index]) {
          place--;
        }
        best.add(place, index);
        if (best.size() > most) {
          best.removeLast();
        }
        needed = best.size() < most ? least : counts[best.getLast()] + 1;
      }
    }
    return best;
  }
}
