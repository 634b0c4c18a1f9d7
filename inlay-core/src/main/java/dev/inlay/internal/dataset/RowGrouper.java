package dev.inlay.internal.dataset;

import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.SlotIndex;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.Capacity;
import dev.inlay.internal.bytes.Dictionary;
import dev.inlay.internal.bytes.Swar;
import dev.inlay.internal.print.ValuePrinter;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Sorts the rows of a batch by their partition, and otherwise keeps their order. One per thread.
final class RowGrouper {
  private static final int UNSEEN = -1;

  private final List<PartitionColumn> keys;
  private final SlotIndex index = new SlotIndex();
  private final ByteBuilder spelling = new ByteBuilder();
  private final Dictionary spellings = new Dictionary();
  private final Dictionary pairs = new Dictionary();
  private final byte[] pair = new byte[Swar.PADDING];
  private int[] groupOfRow = {};
  private int[] valueOfRow = {};

  /// The rows, group after group.
  int[] rows = {};

  /// Where each group starts in [#rows], and then where the last ends.
  int[] starts = {};

  RowGrouper(List<PartitionColumn> keys) {
    this.keys = keys;
  }

  /// Returns the values of each group as text, in the order of the keys.
  List<List<@Nullable String>> group(Batch batch) {
    int count = batch.rows();
    if (rows.length < count) {
      rows = new int[Capacity.toHold(count)];
      groupOfRow = new int[rows.length];
      valueOfRow = new int[keys.size() > 1 ? rows.length : 0];
    }
    int groups = 1;
    for (int key = 0; key < keys.size(); key++) {
      groups = numberValues(batch, keys.get(key), key == 0 ? groupOfRow : valueOfRow);
      groups = key == 0 ? groups : splitGroups(count);
    }
    sort(count, groups);
    return valuesOfGroups(batch, groups);
  }

  /// Numbers values by their spelling, since one value may have several entries. Returns how many
  /// there are.
  private int numberValues(Batch batch, PartitionColumn key, int[] numbers) {
    Vector.Leaf leaf = (Vector.Leaf) batch.columns().get(key.position());
    ValuePrinter printer = ValuePrinter.plain(key.type(), leaf);
    int[] entries = index.of(leaf, batch.rows());
    // Null comes first, as its entry is -1.
    int[] numberOfEntry = new int[leaf.entries().size() + 1];
    Arrays.fill(numberOfEntry, UNSEEN);
    spellings.clear();
    for (int row = 0; row < batch.rows(); row++) {
      int entry = entries[row] + 1;
      if (numberOfEntry[entry] == UNSEEN) {
        spelling.setSize(0);
        spelling.write(printer.print(row, spelling) ? 1 : 0);
        numberOfEntry[entry] = spellings.intern(spelling.bytes(), 0, spelling.size());
      }
      numbers[row] = numberOfEntry[entry];
    }
    return spellings.size();
  }

  private int splitGroups(int count) {
    pairs.clear();
    for (int row = 0; row < count; row++) {
      Swar.putWord(pair, 0, (long) groupOfRow[row] << Integer.SIZE | valueOfRow[row]);
      groupOfRow[row] = pairs.intern(pair, 0, Long.BYTES);
    }
    return pairs.size();
  }

  private void sort(int count, int groups) {
    starts = new int[groups + 1];
    for (int row = 0; row < count; row++) {
      starts[groupOfRow[row] + 1]++;
    }
    for (int group = 0; group < groups; group++) {
      starts[group + 1] += starts[group];
    }
    int[] next = starts.clone();
    for (int row = 0; row < count; row++) {
      rows[next[groupOfRow[row]]++] = row;
    }
  }

  /// Groups are numbered as they first appear, so their first rows ascend as a printer likes them.
  private List<List<@Nullable String>> valuesOfGroups(Batch batch, int groups) {
    List<ValuePrinter> printers = new ArrayList<>();
    for (PartitionColumn key : keys) {
      printers.add(ValuePrinter.plain(key.type(), batch.columns().get(key.position())));
    }
    List<List<@Nullable String>> all = new ArrayList<>();
    for (int group = 0; group < groups; group++) {
      List<@Nullable String> values = new ArrayList<>(keys.size());
      for (ValuePrinter printer : printers) {
        spelling.setSize(0);
        values.add(printer.print(rows[starts[group]], spelling) ? spelling.toString() : null);
      }
      all.add(values);
    }
    return all;
  }
}
