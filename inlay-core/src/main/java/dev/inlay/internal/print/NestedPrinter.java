package dev.inlay.internal.print;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.internal.batch.Ints;
import dev.inlay.internal.batch.Seeker;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.ByteStrings;
import dev.inlay.internal.common.Words;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Writes structs and maps as JSON objects, and lists as arrays.
final class NestedPrinter implements ValuePrinter {
  private final Seeker seeker;
  private final ValuePrinter[] children;

  /// For each field of a struct, its name in quotes and a colon, after a brace or a comma.
  private final ByteStrings labels = new ByteStrings();

  /// Null for a struct.
  private final @Nullable Ints ends;

  NestedPrinter(DataType type, Vector vector) {
    seeker = new Seeker(vector);
    if (vector instanceof Vector.Repeated list) {
      ends = list.ends();
      Vector last = list.children().getLast();
      children =
          type instanceof DataType.MapOf map
              ? new ValuePrinter[] {
                ValuePrinter.json(DataType.Scalar.STRING, list.children().getFirst()),
                ValuePrinter.json(map.value(), last)
              }
              : new ValuePrinter[] {ValuePrinter.json(((DataType.ListOf) type).item(), last)};
      return;
    }
    ends = null;
    List<Column> fields = ((DataType.Struct) type).fields();
    children = new ValuePrinter[fields.size()];
    for (int i = 0; i < children.length; i++) {
      children[i] =
          ValuePrinter.json(fields.get(i).type(), ((Vector.Struct) vector).fields().get(i));
      labels.add((i == 0 ? "{" : ",") + Words.jsonString(fields.get(i).name()) + ":");
    }
  }

  @Override
  public boolean print(int slot, ByteBuilder out) {
    int ordinal = seeker.find(slot);
    if (ordinal == Seeker.NULL) {
      return false;
    }
    if (ends == null) {
      printFields(ordinal, out);
    } else {
      printItems(ends.startOf(ordinal), ends.get(ordinal), out);
    }
    return true;
  }

  private void printFields(int ordinal, ByteBuilder out) {
    int[] offsets = labels.offsets();
    for (int i = 0; i < children.length; i++) {
      out.writePadded(labels.bytes(), offsets[i], offsets[i + 1]);
      children[i].printOrNull(ordinal, out);
    }
    out.write('}');
  }

  private void printItems(int from, int to, ByteBuilder out) {
    boolean isMap = children.length == 2;
    out.write(isMap ? '{' : '[');
    for (int item = from; item < to; item++) {
      if (item > from) {
        out.write(',');
      }
      children[0].printOrNull(item, out);
      if (isMap) {
        out.write(':');
        children[1].printOrNull(item, out);
      }
    }
    out.write(isMap ? '}' : ']');
  }
}
