package dev.inlay.internal.batch;

import dev.inlay.DataType;
import java.util.ArrayList;
import java.util.List;

/// Copies chosen slots of a vector to a builder of its type.
public final class Copier {
  private final Vector from;
  private final VectorBuilder to;
  private final int[] found;
  private final List<Copier> children = new ArrayList<>();

  public Copier(Vector from, int slots, VectorBuilder to) {
    this.from = from;
    this.to = to;
    this.found = new SlotIndex().of(from, slots);
    for (Vector child : from.children()) {
      children.add(new Copier(child, from.childSlots(), to.child(children.size())));
    }
  }

  /// Adds all rows of a batch to a table's builder, column by column.
  public static void append(Batch batch, VectorBuilder table) {
    table.addStructs(batch.rows());
    new Copier(
            new Vector.Struct(Presence.ofAll(batch.rows()), batch.columns()), batch.rows(), table)
        .copyChildren(0, batch.rows());
  }

  public void copy(int slot) {
    int index = found[slot];
    if (index == Seeker.NULL) {
      to.addNull();
    } else if (from instanceof Vector.Leaf leaf) {
      copyEntry(leaf.entries(), index);
    } else if (from instanceof Vector.Repeated list) {
      to.addList(list.ends().get(index) - list.ends().startOf(index));
      copyChildren(list.ends().startOf(index), list.ends().get(index));
    } else {
      to.addStruct();
      copyChildren(index, index + 1);
    }
  }

  private void copyEntry(Entries entries, int entry) {
    if (entries instanceof Entries.Strings strings) {
      int[] offsets = strings.values().offsets();
      to.addBytes(strings.values().bytes(), offsets[entry], offsets[entry + 1]);
      return;
    }
    long[] values = ((Entries.Numbers) entries).values();
    if (to.type() instanceof DataType.Decimal) {
      to.addDecimal(values[2 * entry], values[2 * entry + 1]);
    } else {
      to.addNumber(values[entry]);
    }
  }

  private void copyChildren(int start, int end) {
    for (Copier child : children) {
      for (int slot = start; slot < end; slot++) {
        child.copy(slot);
      }
    }
  }
}
