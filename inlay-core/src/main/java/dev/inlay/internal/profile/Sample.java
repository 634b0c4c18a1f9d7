package dev.inlay.internal.profile;

import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.bytes.ByteStrings;
import dev.inlay.internal.bytes.Hashes;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// One value from each stretch of a column, the stretches being as short as memory allows. Which
/// value that is depends on its position alone, and so not on how the column is cut into batches.
final class Sample {
  /// A value that a sample has fewer times than this may be there by chance.
  static final int FEWEST_OF_A_COMMON_VALUE = 8;

  /// Adds the value of a leaf's entry, or a list's ordinal, with [#add], unless it does not count.
  interface Taker {
    void take(int entry);
  }

  private final int most;
  private long[] positions = {};
  private long[] keys = {};
  private ByteStrings texts = new ByteStrings();
  private int size;
  private @Nullable Frequencies sorted;

  /// A stretch has two to this power positions.
  private int level;

  private long passed;
  private long position;

  Sample(int most) {
    this.most = most;
  }

  /// Called in the order of the batches.
  void draw(Vector vector, Taker taker) {
    long end = passed + vector.present().size();
    while (end >> level >= most) {
      thin();
    }
    boolean[] nulls = vector instanceof Vector.Leaf leaf ? leaf.entries().nulls() : null;
    char[] ids = vector instanceof Vector.Leaf leaf ? leaf.ids() : null;
    for (long stretch = passed >> level; stretch << level < end; stretch++) {
      position = chosenIn(stretch);
      if (position >= passed && position < end) {
        int entry = ids == null ? (int) (position - passed) : ids[(int) (position - passed)];
        if (nulls == null || !nulls[entry]) {
          taker.take(entry);
        }
      }
    }
    passed = end;
  }

  /// A stretch takes the choice of one of its halves. So a thinner sample is part of the thicker.
  private long chosenIn(long stretch) {
    long chosen = stretch;
    for (int halved = level; halved > 0; halved--) {
      chosen = chosenHalf(chosen, halved);
    }
    return chosen;
  }

  private static long chosenHalf(long stretch, int level) {
    return 2 * stretch + (Hashes.mix(stretch << 6 | level) >>> 63);
  }

  private void thin() {
    level++;
    ByteStrings keptTexts = new ByteStrings();
    int kept = 0;
    for (int i = 0; i < size; i++) {
      if (chosenHalf(positions[i] >> level, level) == positions[i] >> (level - 1)) {
        positions[kept] = positions[i];
        keys[kept++] = keys[i];
        if (texts.size() > 0) {
          keptTexts.add(texts, i);
        }
      }
    }
    size = kept;
    texts = keptTexts;
  }

  void add(long key) {
    if (size == keys.length) {
      keys = Arrays.copyOf(keys, Math.max(8, 2 * size));
      positions = Arrays.copyOf(positions, keys.length);
    }
    positions[size] = position;
    keys[size++] = key;
  }

  void add(long key, byte[] text, int start, int end) {
    add(key);
    texts.add(text, start, end);
  }

  /// To be called once all is drawn.
  Frequencies sorted() {
    sorted = sorted != null ? sorted : Frequencies.of(Arrays.copyOf(keys, size));
    return sorted;
  }

  ByteStrings texts() {
    return texts;
  }

  byte[] textOf(long key) {
    int index = 0;
    while (keys[index] != key) {
      index++;
    }
    return Arrays.copyOfRange(texts.bytes(), texts.offsets()[index], texts.offsets()[index + 1]);
  }
}
