package dev.inlay.internal.batch;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.internal.bytes.ByteStrings;
import dev.inlay.internal.bytes.Capacity;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;

/// Builds a vector slot by slot, in memory that it keeps from batch to batch.
public final class VectorBuilder {
  private final LeafId id;
  private final boolean required;
  private final VectorBuilder[] children;
  private final Presence present = new Presence();
  private final ByteStrings strings = new ByteStrings();
  private final Ints ends = new Ints();
  private long[] numbers = {};
  private int words;
  private int slots;

  /// @param path tells this place in the table from all others
  private VectorBuilder(DataType type, String path, boolean required) {
    this.id = new LeafId(path, type);
    this.required = required;
    List<DataType> inside = Types.childrenOf(type);
    children = new VectorBuilder[inside.size()];
    for (int i = 0; i < children.length; i++) {
      children[i] =
          new VectorBuilder(
              inside.get(i), path + "." + i, i == 0 && type instanceof DataType.MapOf);
    }
  }

  /// Returns a builder whose leaves have ids that start with this one's.
  public static VectorBuilder of(LeafId id) {
    return new VectorBuilder(id.type(), id.source(), false);
  }

  /// Returns the builder of a struct whose slots are the rows.
  public static VectorBuilder ofTable(List<Column> columns) {
    return new VectorBuilder(new DataType.Struct(columns), "", false);
  }

  public DataType type() {
    return id.type();
  }

  /// Returns a struct's field, a list's item, or a map's key and then its value.
  public VectorBuilder child(int index) {
    return children[index];
  }

  public int childCount() {
    return children.length;
  }

  public int slots() {
    return slots;
  }

  public void addNull() {
    slots++;
  }

  public void addNulls(int count) {
    slots += count;
  }

  /// Returns the array into which a caller may write so many values, from [#numberCount] on.
  public long[] reserveNumbers(int count) {
    if (words + count > numbers.length) {
      numbers = Arrays.copyOf(numbers, Capacity.toHold(words + count));
    }
    return numbers;
  }

  public int numberCount() {
    return words;
  }

  public void commitNumbers(int count) {
    present.addRun(slots, count);
    slots += count;
    words += count;
  }

  /// Adds a value as [Entries.Numbers] holds it.
  public void addNumber(long value) {
    present.add(slots++);
    addWord(value);
  }

  public void addDecimal(long high, long low) {
    addNumber(high);
    addWord(low);
  }

  private void addWord(long word) {
    reserveNumbers(1)[words++] = word;
  }

  /// Adds a stretch of a padded buffer.
  public void addBytes(byte[] bytes, int start, int end) {
    present.add(slots++);
    strings.add(bytes, start, end);
  }

  public void addText(String text) {
    present.add(slots++);
    strings.add(text);
  }

  /// Adds a struct, for which each field must get a slot.
  public void addStruct() {
    present.add(slots++);
  }

  public void addStructs(int count) {
    present.addRun(slots, count);
    slots += count;
  }

  /// Adds a list or map, for whose items each child must get slots.
  public void addList(int items) {
    present.add(slots++);
    ends.add(Math.addExact(ends.lastEnd(), items));
  }

  /// Returns the rows of a table's builder. They last until it is cleared.
  public Batch batch() {
    return new Batch(slots, childVectors());
  }

  public Vector vector() {
    if (type() instanceof DataType.Struct) {
      return new Vector.Struct(present, childVectors());
    }
    if (children.length > 0) {
      return new Vector.Repeated(present, ends, childVectors());
    }
    Entries entries =
        Types.isBytes(type())
            ? new Entries.Strings(strings, null)
            : new Entries.Numbers(numbers, present.size(), null);
    return new Vector.Leaf(id, present, entries, null, required);
  }

  private List<Vector> childVectors() {
    List<Vector> vectors = new ArrayList<>();
    for (VectorBuilder child : children) {
      vectors.add(child.vector());
    }
    return vectors;
  }

  public void clear() {
    present.clear();
    strings.clear();
    ends.clear();
    words = 0;
    slots = 0;
    for (VectorBuilder child : children) {
      child.clear();
    }
  }
}
