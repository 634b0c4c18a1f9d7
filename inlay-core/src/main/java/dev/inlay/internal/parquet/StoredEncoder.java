package dev.inlay.internal.parquet;

import static java.util.Objects.requireNonNull;

import dev.inlay.InlayException;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.UnaryOperator;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.Type;

/// Encodes a column under the schema that a file has for it, whoever wrote that.
final class StoredEncoder {
  /// Takes the leaves in the order of the schema.
  interface Receiver {
    void take(LeafData data, Type type, List<String> path) throws IOException;
  }

  private final LevelArrays arrays = new LevelArrays();
  private final List<String> path = new ArrayList<>();
  private final UnaryOperator<Vector> coder;
  private final Receiver receiver;

  StoredEncoder(UnaryOperator<Vector> coder, Receiver receiver) {
    this.coder = coder;
    this.receiver = receiver;
  }

  /// @param vector as a builder gives it, without dictionaries
  void add(Vector vector, SchemaTree node, Levels parent) throws IOException {
    path.add(node.name());
    if (node.is(FieldRepetitionType.REPEATED)) {
      Vector.Repeated list = as(Vector.Repeated.class, vector);
      addItems(list, node, required(vector, parent).repeated(list.ends(), arrays), false);
    } else {
      addContent(
          vector,
          node,
          node.is(FieldRepetitionType.OPTIONAL)
              ? parent.optional(vector.present(), arrays)
              : required(vector, parent));
    }
    path.removeLast();
  }

  private Levels required(Vector vector, Levels parent) {
    if (vector.present().size() < parent.slots()) {
      throw Failures.badData(
          "column " + Words.quote(path.getFirst()),
          "the file's schema allows no null in " + Words.quote(String.join(".", path)),
          "Give it a value");
    }
    return parent;
  }

  private void addContent(Vector vector, SchemaTree node, Levels levels) throws IOException {
    if (node.children().isEmpty()) {
      receiver.take(
          new StoredLeaf(as(Vector.Leaf.class, vector), node.element(), path.getFirst())
              .data(levels, arrays, coder),
          requireNonNull(node.element().getType()),
          List.copyOf(path));
    } else if (vector instanceof Vector.Repeated list
        && node.children().size() == 1
        && node.children().getFirst().is(FieldRepetitionType.REPEATED)) {
      SchemaTree repeated = node.children().getFirst();
      // In the oldest lists, the repeated element is the item itself.
      boolean wraps =
          repeated.children().size() == 1
              && !repeated.name().equals("array")
              && !repeated.name().equals(node.name() + "_tuple");
      path.add(repeated.name());
      addItems(list, repeated, levels.repeated(list.ends(), arrays), wraps);
      path.removeLast();
    } else {
      addAll(as(Vector.Struct.class, vector).fields(), node, levels);
    }
  }

  private void addItems(Vector.Repeated list, SchemaTree repeated, Levels levels, boolean wraps)
      throws IOException {
    if (wraps || list.children().size() == 2) {
      addAll(list.children(), repeated, levels);
    } else {
      addContent(
          list.children().getFirst(), repeated, required(list.children().getFirst(), levels));
    }
  }

  private void addAll(List<Vector> vectors, SchemaTree parent, Levels levels) throws IOException {
    if (vectors.size() != parent.children().size()) {
      throw unknown();
    }
    for (int i = 0; i < vectors.size(); i++) {
      add(vectors.get(i), parent.children().get(i), levels);
    }
  }

  private <V extends Vector> V as(Class<V> kind, Vector vector) {
    if (!kind.isInstance(vector)) {
      throw unknown();
    }
    return kind.cast(vector);
  }

  private InlayException unknown() {
    return StoredLeaf.unknown(path.getFirst());
  }
}
