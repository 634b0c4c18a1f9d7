package dev.inlay.internal.pipeline;

import dev.inlay.DataType;
import dev.inlay.internal.batch.Entries;
import dev.inlay.internal.batch.LeafId;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.bytes.ByteStrings;
import dev.inlay.internal.bytes.Swar;
import dev.inlay.internal.text.Spellings;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Gives plain leaves a dictionary where their values repeat, by the rule that text is read with.
public final class DictionaryCoder {
  private static final int MOST_CACHED = 1 << 15;
  private static final long MIX = 0x9e3779b97f4a7c15L;

  /// Most numbers have come before. Here each has one place, with one more than its id.
  private final long[] cachedNumbers = new long[MOST_CACHED];

  private final int[] cachedIds = new int[MOST_CACHED];
  private final Map<LeafId, Spellings> byLeaf = new HashMap<>();

  private final byte[] key = new byte[2 * Long.BYTES + Swar.PADDING];

  /// The result lasts until the same column is coded again.
  public Vector coded(Vector vector) {

    if (vector instanceof Vector.Struct struct) {
      return new Vector.Struct(struct.present(), coded(struct.fields()));
    }
    if (vector instanceof Vector.Repeated list) {
      return new Vector.Repeated(list.present(), list.ends(), coded(list.children()));
    }
    Vector.Leaf leaf = (Vector.Leaf) vector;
    // Text has been through this already.
    if (leaf.ids() != null || leaf.entries().nulls() != null) {
      return leaf;
    }
    Spellings values = byLeaf.computeIfAbsent(leaf.id(), _ -> new Spellings());

    values.clear();
    Entries entries =
        leaf.entries() instanceof Entries.Numbers numbers
            ? distinct(numbers, leaf.id().type() instanceof DataType.Decimal ? 2 : 1, values)
            : distinct(((Entries.Strings) leaf.entries()).values(), values);
    return values.ids() == null
        ? leaf
        : new Vector.Leaf(leaf.id(), leaf.present(), entries, values.ids(), leaf.required());
  }

  private List<Vector> coded(List<Vector> vectors) {
    List<Vector> coded = new ArrayList<>();
    for (Vector vector : vectors) {
      coded.add(coded(vector));
    }
    return coded;
  }

  private static Entries distinct(ByteStrings strings, Spellings values) {
    int[] offsets = strings.offsets();
    for (int i = 0; i < strings.size() && values.isCoded(); i++) {
      values.addInRun(strings.bytes(), offsets[i], offsets[i + 1]);
    }
    return new Entries.Strings(values.entries(), null);
  }

  /// @param words the longs that one number takes
  private Entries distinct(Entries.Numbers numbers, int words, Spellings values) {
    long[] plain = numbers.values();
    int cacheSlots = Math.min(MOST_CACHED, Integer.highestOneBit(numbers.size() + 1));
    Arrays.fill(cachedIds, 0, cacheSlots, 0);
    for (int i = 0; i < numbers.size() && values.isCoded(); i++) {
      Swar.putWord(key, 0, plain[words * i]);
      Swar.putWord(key, Long.BYTES, plain[words * i + words - 1]);
      values.addInRun(key, 0, words * Long.BYTES);
      if (words == 1 && values.isCoded()) {
        int slot = slotOf(plain[i], cacheSlots);
        cachedNumbers[slot] = plain[i];
        cachedIds[slot] = values.entryOf(i) + 1;
        int found =
            addCached(
                plain, i + 1, numbers.size(), values.reserveIds(numbers.size() - i), cacheSlots);
        values.commitIds(found);
        i += found;
      }
    }
    if (!values.isCoded()) {
      return numbers;
    }
    ByteStrings keys = values.entries();
    long[] distinct = new long[words * keys.size()];
    for (int i = 0; i < distinct.length; i++) {
      distinct[i] = Swar.word(keys.bytes(), Long.BYTES * i);
    }
    return new Entries.Numbers(distinct, keys.size(), null);
  }

  private static int slotOf(long number, int slots) {
    return (int) (((number ^ (number >>> 32)) * MIX) >>> 40) & (slots - 1);
  }

  /// Writes ids until a number is not in the cache, and returns how many were.
  private int addCached(long[] numbers, int from, int to, char[] ids, int slots) {
    int at = from;
    for (; at < to; at++) {
      int slot = slotOf(numbers[at], slots);
      int id = cachedIds[slot];
      if (cachedNumbers[slot] != numbers[at] || id == 0) {
        break;
      }
      ids[at] = (char) (id - 1);
    }
    return at - from;
  }
}
