package dev.inlay.internal.arrow;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.internal.batch.Vector;
import java.util.ArrayList;
import java.util.List;

final class StructImporter extends Importer {
  private final List<Importer> fields;

  StructImporter(List<Column> columns, List<Importer> fields) {
    super(new DataType.Struct(columns));
    this.fields = fields;
  }

  List<Importer> fields() {
    return fields;
  }

  @Override
  void loadValues(ArrowData array) {
    for (int i = 0; i < fields.size(); i++) {
      fields.get(i).load(array.field(i));
    }
  }

  @Override
  void appendValues(int from, int to, int firstSlot) {
    for (Importer field : fields) {
      field.append(from, to);
    }
  }

  @Override
  Vector.Struct vector() {
    List<Vector> vectors = new ArrayList<>();
    for (Importer field : fields) {
      vectors.add(field.vector());
    }
    return new Vector.Struct(present, vectors);
  }

  @Override
  long bytesOf(ArrowData array) {
    long bytes = 0;
    for (int i = 0; i < fields.size(); i++) {
      bytes += fields.get(i).bytesOf(array.field(i));
    }
    return bytes;
  }

  @Override
  void clear() {
    super.clear();
    for (Importer field : fields) {
      field.clear();
    }
  }
}
