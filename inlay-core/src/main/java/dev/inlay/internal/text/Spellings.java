package dev.inlay.internal.text;

import dev.inlay.internal.bytes.ByteStrings;
import dev.inlay.internal.bytes.Capacity;
import dev.inlay.internal.bytes.Dictionary;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// The values of one column as they are spelled.
///
/// While spellings repeat, each is stored once and values are ids. Typing, statistics and the
/// Parquet dictionary then work on the few distinct spellings. Otherwise all are stored in order.
public final class Spellings {
  private static final int MOST_DISTINCT = Character.MAX_VALUE;
  private static final int LARGEST_DICTIONARY_BYTES = 1 << 20;
  private static final int FIRST_REVIEW_BYTES = 16 << 10;
  private static final int LATE_REVIEW_BYTES = 256 << 10;

  private final Dictionary distinct = new Dictionary();
  private final ByteStrings all = new ByteStrings();
  private char[] ids = new char[4];
  private int idCount;
  private int distinctCount;
  private int nextReviewBytes = FIRST_REVIEW_BYTES;
  private boolean coded = true;

  /// Appends a stretch of a padded buffer.
  public void add(byte[] text, int start, int end) {
    if (!coded) {
      all.add(text, start, end);
      return;
    }
    int id = distinct.findQuickly(text, start, end - start);
    if (id != Dictionary.ABSENT && idCount < ids.length) {
      ids[idCount++] = (char) id;
    } else {
      addCoded(text, start, end);
    }
  }

  /// Returns the array into which a caller that knows some ids may write them, from [#size] on.
  public char[] reserveIds(int count) {
    if (idCount + count > ids.length) {
      ids = Arrays.copyOf(ids, Capacity.toHold(idCount + count));
    }
    return ids;
  }

  public void commitIds(int count) {
    idCount += count;
  }

  private void addCoded(byte[] text, int start, int end) {
    int id = distinct.probe(text, start, end);
    reserveIds(1)[idCount++] = (char) id;
    if (id == distinctCount) {
      afterNewSpelling();
    }
  }

  private void afterNewSpelling() {
    distinctCount++;
    int bytes = distinct.strings().byteCount();
    if (distinctCount == MOST_DISTINCT || (bytes >= nextReviewBytes && !dictionaryPays(bytes))) {
      storeAll();
    }
  }

  /// Early on even a useful dictionary is mostly new entries, so at first few repeats are asked
  /// for.
  private boolean dictionaryPays(int dictionaryBytes) {
    nextReviewBytes = 4 * dictionaryBytes;
    int[] offsets = distinct.strings().offsets();
    long plainBytes = 0;
    for (int i = 0; i < idCount; i++) {
      plainBytes += offsets[ids[i] + 1] - offsets[ids[i]];
    }
    double needed = dictionaryBytes < LATE_REVIEW_BYTES ? 1.02 : 1.6;
    return dictionaryBytes < LARGEST_DICTIONARY_BYTES && plainBytes > needed * dictionaryBytes;
  }

  private void storeAll() {
    byte[] bytes = distinct.strings().bytes();
    int[] offsets = distinct.strings().offsets();
    for (int i = 0; i < idCount; i++) {
      all.add(bytes, offsets[ids[i]], offsets[ids[i] + 1]);
    }
    coded = false;
  }

  /// The number of values.
  public int size() {
    return coded ? idCount : all.size();
  }

  /// The distinct spellings, or all of them where [#ids] is null.
  public ByteStrings entries() {
    return coded ? distinct.strings() : all;
  }

  public char @Nullable [] ids() {
    return coded ? ids : null;
  }

  public int entryOf(int ordinal) {
    return coded ? ids[ordinal] : ordinal;
  }

  public int firstOrdinalOf(int entry) {
    int ordinal = entry;
    while (entryOf(ordinal) != entry) {
      ordinal++;
    }
    return ordinal;
  }

  /// Values that do not repeat keep their text, an offset, a typed value and two bytes of kind.
  long expectedBytes() {
    boolean repeats = coded && distinctCount < 0.9 * idCount;
    return repeats ? 2L * idCount : entries().byteCount() + 14L * size();
  }

  void clear() {
    if (Capacity.isWasteful(ids.length, idCount)) {
      ids = new char[4];
    }
    distinct.clear();
    all.clear();
    idCount = 0;
    distinctCount = 0;
    nextReviewBytes = FIRST_REVIEW_BYTES;
    coded = true;
  }
}
