package dev.inlay.internal.arrow;

import dev.inlay.DataType;
import dev.inlay.internal.batch.Ints;
import dev.inlay.internal.batch.Vector;
import java.util.List;

/// Imports lists, and maps, which Arrow stores as lists of pairs.
final class ListImporter extends Importer {
  private final Importer item;
  private final int fixedLength;
  private final Ints ends = new Ints();
  private final Offsets offsets;

  /// @param fixedLength the items of every list, or -1 where the array has offsets
  ListImporter(DataType type, Importer item, int offsetBytes, int fixedLength) {
    super(type);
    this.item = item;
    this.offsets = new Offsets(offsetBytes);
    this.fixedLength = fixedLength;
  }

  @Override
  void loadValues(ArrowData array) {
    if (fixedLength < 0) {
      offsets.load(array);
    }
    long first = fixedLength < 0 ? offsets.base : fixedLength * array.offset();
    item.load(array.children().getFirst().slice(first, first + startOf(array.size())));
  }

  private int startOf(int index) {
    return fixedLength < 0 ? offsets.starts[index] : Math.multiplyExact(fixedLength, index);
  }

  @Override
  void appendValues(int from, int to, int firstSlot) {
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
    if (key.present().size() < item.slots()) {
      throw new IllegalArgumentException("a key of a map is null");
    }
    Vector required = new Vector.Leaf(key.id(), key.present(), key.entries(), null, true);
    return new Vector.Repeated(present, ends, List.of(required, pair.getLast()));
  }

  @Override
  long bytesOf(ArrowData array) {
    return (long) Integer.BYTES * array.length() + item.bytesOf(array.children().getFirst());
  }

  @Override
  void clear() {
    super.clear();
    ends.clear();
    item.clear();
  }
}
