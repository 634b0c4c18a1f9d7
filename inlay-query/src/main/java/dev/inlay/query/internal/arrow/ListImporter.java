package dev.inlay.query.internal.arrow;

import dev.inlay.DataType;
import dev.inlay.internal.batch.Ints;
import dev.inlay.internal.batch.Vector;
import java.util.List;

/// Imports lists, and maps, which Arrow stores as lists of pairs.
final class ListImporter extends Importer {
  private final Importer item;
  private final int fixedLength;
  private final Ints ends = new Ints();
  private int[] offsets = {};

  /// @param fixedLength the items of every list, or 0 where the array has offsets
  ListImporter(DataType type, Importer item, int fixedLength) {
    super(type);
    this.item = item;
    this.fixedLength = fixedLength;
  }

  @Override
  void loadValues(ArrowData array) {
    if (fixedLength == 0) {
      offsets = array.offsets(offsets);
    }
    item.load(array.child(0));
  }

  private int startOf(int index) {
    return fixedLength == 0 ? offsets[index] : fixedLength * index;
  }

  @Override
  void appendValues(int from, int to) {
    int shift = item.slots() - startOf(from);
    for (int i = from + 1; i <= to; i++) {
      ends.add(startOf(i) + shift);
    }
    item.append(startOf(from), startOf(to));
  }

  @Override
  Vector vector() {
    if (!(type instanceof DataType.MapOf)) {
      return new Vector.Repeated(present, ends, List.of(item.vector()));
    }
    List<Vector> pair = ((Vector.Struct) item.vector()).fields();
    Vector.Leaf key = (Vector.Leaf) pair.getFirst();
    Vector required = new Vector.Leaf(key.id(), key.present(), key.entries(), null, true);
    return new Vector.Repeated(present, ends, List.of(required, pair.getLast()));
  }

  @Override
  long bytesOf(ArrowData array) {
    return (long) Integer.BYTES * array.length() + item.bytesOf(array.child(0));
  }

  @Override
  void clear() {
    super.clear();
    ends.clear();
    item.clear();
  }
}
