package dev.inlay.internal.pipeline;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.internal.batch.Vector;
import java.util.ArrayList;
import java.util.List;

/// Sums the nulls of each column and field over batches whose entries hold no nulls.
final class NullCounts {
  private final List<NullCounts> children = new ArrayList<>();
  private long nulls;

  void add(List<Vector> vectors, int slots) {
    for (int i = 0; i < vectors.size(); i++) {
      Vector vector = vectors.get(i);
      NullCounts counts = child(i);
      counts.nulls += slots - vector.present().size();
      if (vector instanceof Vector.Struct struct) {
        counts.add(struct.fields(), struct.present().size());
      } else if (vector instanceof Vector.Repeated list) {
        counts.add(List.of(list.children().getLast()), list.childSlots());
      }
    }
  }

  private NullCounts child(int index) {
    while (children.size() <= index) {
      children.add(new NullCounts());
    }
    return children.get(index);
  }

  List<Column> applyTo(List<Column> columns) {
    List<Column> counted = new ArrayList<>();
    for (Column column : columns) {
      NullCounts counts = child(counted.size());
      counted.add(new Column(column.name(), counts.applyTo(column.type()), counts.nulls, null));
    }
    return counted;
  }

  private DataType applyTo(DataType type) {
    if (type instanceof DataType.Struct struct) {
      return new DataType.Struct(applyTo(struct.fields()));
    }
    if (type instanceof DataType.ListOf list) {
      return new DataType.ListOf(child(0).applyTo(list.item()));
    }
    return type instanceof DataType.MapOf map
        ? new DataType.MapOf(child(0).applyTo(map.value()))
        : type;
  }
}
