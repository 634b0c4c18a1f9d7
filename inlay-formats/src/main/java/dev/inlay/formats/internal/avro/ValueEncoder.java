package dev.inlay.formats.internal.avro;

import static java.util.Objects.requireNonNull;

import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.internal.batch.Decimals;
import dev.inlay.internal.batch.Entries;
import dev.inlay.internal.batch.Ints;
import dev.inlay.internal.batch.Seeker;
import dev.inlay.internal.batch.SlotIndex;
import dev.inlay.internal.batch.Types;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.bytes.ByteStrings;
import java.io.IOException;
import java.util.List;
import org.apache.avro.io.Encoder;
import org.jspecify.annotations.Nullable;

/// Writes the values of one vector, each as a union of null and its type.
final class ValueEncoder {
  private final DataType type;
  private final ValueEncoder[] children;
  private final SlotIndex index = new SlotIndex();
  private int[] found = {};
  private long[] numbers = {};
  private @Nullable ByteStrings strings;
  private @Nullable Ints ends;

  ValueEncoder(DataType type) {
    this.type = type;
    this.children =
        Types.childrenOf(type).stream().map(ValueEncoder::new).toArray(ValueEncoder[]::new);
  }

  /// Sets the vectors of the fields or children.
  void loadChildren(List<Vector> vectors, int slots) {
    for (int i = 0; i < children.length; i++) {
      children[i].load(vectors.get(i), slots);
    }
  }

  private void load(Vector vector, int slots) {
    found = index.of(vector, slots);
    loadChildren(vector.children(), vector.childSlots());
    if (vector instanceof Vector.Repeated list) {
      ends = list.ends();
    } else if (vector instanceof Vector.Leaf leaf) {
      strings = leaf.entries() instanceof Entries.Strings text ? text.values() : null;
      numbers = leaf.entries() instanceof Entries.Numbers all ? all.values() : numbers;
    }
  }

  void writeFields(int slot, Encoder out) throws IOException {
    for (ValueEncoder field : children) {
      field.write(slot, out);
    }
  }

  private void write(int slot, Encoder out) throws IOException {
    int entry = found[slot];
    out.writeIndex(entry == Seeker.NULL ? 0 : 1);
    if (entry == Seeker.NULL) {
      return;
    }
    if (strings != null) {
      writeBytes(entry, out);
    } else if (ends != null) {
      writeItems(ends.startOf(entry), ends.get(entry), out);
    } else if (children.length > 0) {
      writeFields(entry, out);
    } else {
      writeNumber(entry, out);
    }
  }

  private void writeBytes(int entry, Encoder out) throws IOException {
    int[] offsets = requireNonNull(strings).offsets();
    out.writeBytes(strings.bytes(), offsets[entry], offsets[entry + 1] - offsets[entry]);
  }

  /// Arrays and maps are encoded alike.
  private void writeItems(int from, int to, Encoder out) throws IOException {
    out.writeArrayStart();
    out.setItemCount(to - from);
    for (int item = from; item < to; item++) {
      out.startItem();
      if (children.length == 2) {
        children[0].writeBytes(children[0].found[item], out);
      }
      children[children.length - 1].write(item, out);
    }
    out.writeArrayEnd();
  }

  private void writeNumber(int entry, Encoder out) throws IOException {
    if (!(type instanceof Scalar scalar)) {
      out.writeBytes(
          Decimals.toBigDecimal(numbers[2 * entry], numbers[2 * entry + 1], 0)
              .unscaledValue()
              .toByteArray());
      return;
    }
    switch (scalar) {
      case DOUBLE -> out.writeDouble(Double.longBitsToDouble(numbers[entry]));
      case FLOAT32 -> out.writeFloat((float) Double.longBitsToDouble(numbers[entry]));
      case BOOL -> out.writeBoolean(numbers[entry] != 0);
      // An int is encoded as the same long is.
      default -> out.writeLong(numbers[entry]);
    }
  }
}
