package dev.inlay.internal.print;

import dev.inlay.DataType;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.bytes.ByteBuilder;

/// Writes the values of one vector.
public sealed interface ValuePrinter permits LeafPrinter, NestedPrinter {
  /// Appends the value of a slot. Returns false, having written nothing, for a null.
  boolean print(int slot, ByteBuilder out);

  /// Spells scalars bare, as in a cell before it is quoted, and nested values as JSON.
  static ValuePrinter plain(DataType type, Vector vector) {
    return vector instanceof Vector.Leaf leaf ? new LeafPrinter(leaf, false) : json(type, vector);
  }

  static ValuePrinter json(DataType type, Vector vector) {
    return vector instanceof Vector.Leaf leaf
        ? new LeafPrinter(leaf, true)
        : new NestedPrinter(type, vector);
  }
}
