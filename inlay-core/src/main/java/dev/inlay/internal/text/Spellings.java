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

  /// Enough values to make one column's dictionary worth fetching into the processor's cache.
  private static final int BATCH = 4096;

  private final Dictionary distinct = new Dictionary();

  /// All values, or while they are coded those that still wait for their ids.
  private final ByteStrings all = new ByteStrings();

  private char[] ids = new char[4];
  private int idCount;
  private int distinctCount;
  private int nextReviewBytes = FIRST_REVIEW_BYTES;
  private boolean coded = true;

  /// Appends a stretch of a padded buffer. It is looked up later, with its neighbours, since a
  /// caller that goes from column to column would find each dictionary gone from the cache.
  public void add(byte[] text, int start, int end) {
    all.add(text, start, end);
    if (all.size() == BATCH) {
      codeWaiting();
    }
  }

  /// The same as [#add], for a caller that stays with this column and never calls that.
  public void addInRun(byte[] text, int start, int end) {
    if (!coded) {
      all.add(text, start, end);
      return;
    }
    int id = distinct.findQuickly(text, start, end - start);
    if (id != Dictionary.ABSENT && idCount < ids.length) {
      ids[idCount++] = (char) id;
    } else if (!addCoded(text, start, end)) {
      storeAll(0);
    }
  }

  private void codeWaiting() {
    if (!coded || all.size() == 0) {
      return;
    }
    reserveIds(all.size());
    distinct.prefetch();
    for (int next = addKnown(0); next < all.size(); next = addKnown(next + 1)) {
      if (!addCoded(all.bytes(), all.offsets()[next], all.offsets()[next + 1])) {
        storeAll(next + 1);
        return;
      }
    }
    all.restart();
  }

  /// Codes waiting values until one is not found quickly, and returns that one's index.
  private int addKnown(int from) {
    byte[] text = all.bytes();
    int[] offsets = all.offsets();
    int shift = idCount - from;
    int next = from;
    for (; next < all.size(); next++) {
      int id = distinct.findQuickly(text, offsets[next], offsets[next + 1] - offsets[next]);
      if (id == Dictionary.ABSENT) {
        break;
      }
      ids[shift + next] = (char) id;
    }
    idCount = shift + next;
    return next;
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

  /// Returns whether the dictionary is still worth having.
  private boolean addCoded(byte[] text, int start, int end) {
    int id = distinct.probe(text, start, end);
    reserveIds(1)[idCount++] = (char) id;
    if (id != distinctCount) {
      return true;
    }
    distinctCount++;
    int bytes = distinct.strings().byteCount();
    return distinctCount < MOST_DISTINCT && (bytes < nextReviewBytes || dictionaryPays(bytes));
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

  /// @param codedOfWaiting how many of the waiting values have their ids already
  private void storeAll(int codedOfWaiting) {
    coded = false;
    if (idCount == codedOfWaiting) {
      return;
    }
    ByteStrings rest = new ByteStrings();
    for (int i = codedOfWaiting; i < all.size(); i++) {
      rest.add(all, i);
    }
    all.restart();
    for (int i = 0; i < idCount; i++) {
      all.add(distinct.strings(), ids[i]);
    }
    for (int i = 0; i < rest.size(); i++) {
      all.add(rest, i);
    }
  }

  /// Whether the values that have been looked up so far repeat enough for a dictionary.
  public boolean isCoded() {
    return coded;
  }

  /// The number of values.
  public int size() {
    return coded ? idCount + all.size() : all.size();
  }

  /// The distinct spellings, or all of them where [#ids] is null.
  public ByteStrings entries() {
    codeWaiting();
    return coded ? distinct.strings() : all;
  }

  public char @Nullable [] ids() {
    codeWaiting();
    return coded ? ids : null;
  }

  public int entryOf(int ordinal) {
    codeWaiting();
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
    boolean repeats = ids() != null && distinctCount < 0.9 * idCount;
    return repeats ? 2L * idCount : entries().byteCount() + 14L * size();
  }

  public void clear() {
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
