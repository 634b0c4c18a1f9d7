package dev.inlay.internal.csv;

import dev.inlay.internal.batch.Presence;
import dev.inlay.internal.bytes.Swar;
import dev.inlay.internal.text.Spellings;
import dev.inlay.internal.text.TextNode;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/// Copies one column of each block of cells into its node.
///
/// Most cells of most tables are a few bytes that have come before. For those, a cache holds the
/// spelling and its id in one word, so that finding it takes one load and one comparison.
final class ColumnFiller {
  private static final int LONGEST_CACHED = 6;
  private static final long MIX = 0x9e3779b97f4a7c15L;
  private static final int SLOTS_PER_SPELLING = 16;
  private static final int MOST_SLOTS = 1 << 14;

  /// Bytes that are no UTF-8, and so match no key.
  private static final long EMPTY = 0xfefefefefefefefeL;

  private final int first;
  private final int stride;
  private @Nullable TextNode node;

  /// Each slot has a key above the sixteen bits of an id.
  private long[] cache = new long[0];

  ColumnFiller(int column, int width) {
    this.first = 2 * column;
    this.stride = 2 * width;
  }

  /// Starts a range, in which a column without a node is passed over.
  void start(@Nullable TextNode node) {
    this.node = node;
    Arrays.fill(cache, EMPTY);
  }

  void fill(byte[] text, Cells cells, int firstRow) {
    if (node == null) {
      return;
    }
    int[] bounds = cells.bounds;
    Spellings values = node.scalars();
    Presence present = node.scalarSlots();
    int rows = cells.size / stride;
    int row = firstRow;
    int runStart = firstRow;
    for (int at = first; at < cells.size; at += stride) {
      int start = bounds[at];
      int end = bounds[at + 1];
      if (start == end || (start >= 0 && Cells.isNullMarker(text, start, end))) {
        present.addRun(runStart, row - runStart);
        runStart = ++row;
        continue;
      }
      row++;
      values.addInRun(text, Math.max(start, ~start), end);
      if (end - start <= LONGEST_CACHED && start >= 0 && values.ids() != null) {
        remember(keyOf(text, start, end - start), values);
        int found = addCached(text, cells, at + stride, values.reserveIds(rows), values.size());
        values.commitIds(found);

        row += found;
        at += found * stride;
      }
    }
    present.addRun(runStart, row - runStart);
  }

  /// The bytes past the spelling are set to 0xFF, which no UTF-8 has.
  private static long keyOf(byte[] text, int start, int length) {
    return (Swar.word(text, start) | (-1L << (8 * length))) << 16;
  }

  private static int slotOf(long key, int slots) {
    return (int) ((key * MIX) >>> 50) & (slots - 1);
  }

  private void remember(long key, Spellings values) {
    int wanted = Math.min(MOST_SLOTS, SLOTS_PER_SPELLING * values.entries().size());
    if (cache.length < wanted) {
      cache = new long[Integer.highestOneBit(2 * wanted - 1)];
      Arrays.fill(cache, EMPTY);
    }
    cache[slotOf(key, cache.length)] = key | values.entryOf(values.size() - 1);
  }

  /// Writes ids until a cell is not in the cache, and returns how many were.
  private int addCached(byte[] text, Cells cells, int from, char[] ids, int before) {
    int[] bounds = cells.bounds;
    long[] slots = cache;

    int count = before;
    for (int at = from, to = cells.size; at < to; at += stride) {
      int start = bounds[at];
      int length = bounds[at + 1] - start;
      if ((start | (LONGEST_CACHED - length)) < 0) {
        break;
      }
      long key = keyOf(text, start, length);
      long id = slots[slotOf(key, slots.length)] ^ key;
      if (id >>> 16 != 0) {
        break;
      }
      ids[count++] = (char) id;
    }

    return count - before;
  }
}
