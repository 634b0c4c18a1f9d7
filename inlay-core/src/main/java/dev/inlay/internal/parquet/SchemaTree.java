package dev.inlay.internal.parquet;

import static java.util.Objects.requireNonNull;

import dev.inlay.Column;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.SchemaElement;

/// An element of a file's schema, with those inside it.
public record SchemaTree(SchemaElement element, List<SchemaTree> children) {
  /// Reads the depth-first list of a footer.
  public static SchemaTree of(List<SchemaElement> elements) {
    return next(elements.iterator());
  }

  /// Returns a column as Inlay stores it.
  public static SchemaTree of(Column column) {
    return of(new ParquetSchema(List.of(column)).elements()).children.getFirst();
  }

  private static SchemaTree next(Iterator<SchemaElement> elements) {
    SchemaTree tree = new SchemaTree(elements.next(), new ArrayList<>());
    while (tree.children.size() < tree.element.getNum_children()) {
      tree.children.add(next(elements));
    }
    return tree;
  }

  public String name() {
    return requireNonNull(element.getName());
  }

  public SchemaTree named(String name) {
    return new SchemaTree(element.deepCopy().setName(name), children);
  }

  boolean is(FieldRepetitionType repetition) {
    return element.getRepetition_type() == repetition;
  }

  public int leafCount() {
    return element.isSetType() && children.isEmpty()
        ? 1
        : children.stream().mapToInt(SchemaTree::leafCount).sum();
  }

  void addTo(List<SchemaElement> elements) {
    elements.add(element);
    children.forEach(child -> child.addTo(elements));
  }
}
