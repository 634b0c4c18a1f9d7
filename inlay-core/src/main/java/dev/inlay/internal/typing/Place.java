package dev.inlay.internal.typing;

import dev.inlay.internal.batch.Ints;
import dev.inlay.internal.batch.Presence;
import dev.inlay.internal.text.TextNode;
import dev.inlay.internal.text.TextTable;
import org.jspecify.annotations.Nullable;

/// A node of a table with the way down to it, so that a value can be traced back to its row.
///
/// @param parentSlots the parent's slots that hold the objects or lists that this node is inside
/// @param parentEnds where each of the parent's lists or maps ends; null for a field
record Place(
    TextTable table,
    TextNode node,
    @Nullable Place parent,
    Presence parentSlots,
    @Nullable Ints parentEnds) {

  static Place root(TextTable table) {
    return new Place(table, table.root(), null, table.root().objectSlots(), null);
  }

  Place field(TextNode field) {
    return new Place(table, field, node == table.root() ? null : this, node.objectSlots(), null);
  }

  Place child(TextNode.Children children) {
    return new Place(table, children.node(), this, children.slots(), children.ends());
  }

  int rowOfScalar(int ordinal) {
    return rowOfSlot(node.scalarSlots().slotOf(ordinal));
  }

  int rowOfSlot(int slot) {
    if (parent == null) {
      return slot;
    }
    return parent.rowOfSlot(
        parentSlots.slotOf(parentEnds == null ? slot : parentEnds.firstAbove(slot)));
  }
}
