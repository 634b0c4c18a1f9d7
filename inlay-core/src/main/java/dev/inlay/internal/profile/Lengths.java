package dev.inlay.internal.profile;

import dev.inlay.internal.batch.Ints;
import dev.inlay.internal.bytes.ByteStrings;
import dev.inlay.internal.bytes.Utf8;
import java.util.Arrays;
import java.util.stream.LongStream;

/// Counts the lengths of one batch's strings or lists, so that a tally gets each short length once.
final class Lengths {
  private static final int SHORT = 2048;

  /// The short lengths, each in its own place, and then the long ones as they come.
  private long[] lengths = LongStream.range(0, 2 * SHORT).toArray();

  private int[] weights = new int[2 * SHORT];
  private int size = SHORT;

  /// Returns the characters of a string, or the bytes of a binary one.
  static int of(ByteStrings strings, int entry, boolean areBytes) {
    int start = strings.offsets()[entry];
    int end = strings.offsets()[entry + 1];
    return areBytes ? end - start : Utf8.countCharacters(strings.bytes(), start, end);
  }

  void addStrings(
      ByteStrings strings, boolean areBytes, int[] times, NumberTally tally, Scratch scratch) {
    for (int entry = 0; entry < strings.size(); entry++) {
      count(of(strings, entry, areBytes), times[entry]);
    }
    moveTo(tally, scratch);
  }

  void addLists(Ints ends, NumberTally tally, Scratch scratch) {
    for (int ordinal = 0; ordinal < ends.size(); ordinal++) {
      count(ends.get(ordinal) - ends.startOf(ordinal), 1);
    }
    moveTo(tally, scratch);
  }

  private void count(int length, int times) {
    if (length < SHORT) {
      weights[length] += times;
      return;
    }
    if (size == lengths.length) {
      lengths = Arrays.copyOf(lengths, 2 * size);
      weights = Arrays.copyOf(weights, 2 * size);
    }
    lengths[size] = length;
    weights[size++] = times;
  }

  private void moveTo(NumberTally tally, Scratch scratch) {
    while (size > 0 && weights[size - 1] == 0) {
      size--;
    }
    tally.add(lengths, weights, size, scratch);
    Arrays.fill(weights, 0, size, 0);
    size = SHORT;
  }
}
