package dev.inlay.internal.print;

import dev.inlay.DataType;
import dev.inlay.internal.batch.LeafId;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.batch.VectorBuilder;
import dev.inlay.internal.bytes.ByteBuilder;

/// Writes the values of one vector.
public sealed interface ValuePrinter permits LeafPrinter, NestedPrinter {
  /// Appends the value of a slot. Returns false, having written nothing, for a null.
  boolean print(int slot, ByteBuilder out);

  /// The same, but spells a null as JSON does.
  default void printOrNull(int slot, ByteBuilder out) {
    if (!print(slot, out)) {
      out.setSize(NumberPrinter.ascii("null", out.reserve(4), out.size()));
    }
  }

  /// Spells scalars bare, as in a cell before it is quoted, and nested values as JSON.
  static ValuePrinter plain(DataType type, Vector vector) {
    return vector instanceof Vector.Leaf leaf ? new LeafPrinter(leaf, false) : json(type, vector);
  }

  static ValuePrinter json(DataType type, Vector vector) {
    return vector instanceof Vector.Leaf leaf
        ? new LeafPrinter(leaf, true)
        : new NestedPrinter(type, vector);
  }

  /// Spells one value as [Entries.Numbers] holds it.
  static String spell(DataType.Scalar type, long value) {
    VectorBuilder one = VectorBuilder.of(new LeafId("", type));
    one.addNumber(value);
    ByteBuilder text = new ByteBuilder();
    plain(type, one.vector()).print(0, text);
    return text.toString();
  }
}
