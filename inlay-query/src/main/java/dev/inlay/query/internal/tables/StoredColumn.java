package dev.inlay.query.internal.tables;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.inspect.FooterReader;
import dev.inlay.query.internal.sql.Needs;
import dev.inlay.query.internal.sql.SqlNames;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;

/// A top-level column of a Parquet file.
///
/// @param name as SQL knows it
/// @param elements its schema element, and those of everything inside it
/// @param meaning what its values stand for where Parquet's types cannot say; usually empty
record StoredColumn(String name, List<SchemaElement> elements, String meaning) {
  static List<StoredColumn> allOf(FooterReader footer) {
    List<List<SchemaElement>> trees =
        childrenOf(Objects.requireNonNullElse(footer.content().getSchema(), List.of()));
    List<String> given = new ArrayList<>();
    for (List<SchemaElement> tree : trees) {
      given.add(tree.getFirst().getName());
    }
    List<String> meanings =
        ArrowMeanings.of(footer.metadata().get(ArrowMeanings.KEY), trees.size());
    List<StoredColumn> columns = new ArrayList<>();
    for (String name : SqlNames.of(given)) {
      columns.add(new StoredColumn(name, trees.get(columns.size()), meanings.get(columns.size())));
    }
    return columns;
  }

  /// Splits what follows the first element of a schema tree into the trees of its children.
  static List<List<SchemaElement>> childrenOf(List<SchemaElement> tree) {
    List<List<SchemaElement>> children = new ArrayList<>();
    for (int start = 1, end = 1; start < tree.size(); start = end) {
      for (int pending = 1; pending > 0 && end < tree.size(); end++) {
        pending += tree.get(end).getNum_children() - 1;
      }
      children.add(tree.subList(start, end));
    }
    return children;
  }

  String storedName() {
    return requireNonNull(elements.getFirst().getName());
  }

  boolean isAmong(Needs needs) {
    return needs.has(name) || needs.has(storedName());
  }

  boolean isFlat() {
    return elements.size() == 1
        && elements.getFirst().getRepetition_type() != FieldRepetitionType.REPEATED;
  }

  boolean hasInt96() {
    for (SchemaElement element : elements) {
      if (element.getType() == Type.INT96) {
        return true;
      }
    }
    return false;
  }

  /// Returns the digits of the widest decimal, or 0.
  int mostDigits() {
    int most = 0;
    for (SchemaElement element : elements) {
      LogicalType logical = element.getLogicalType();
      most =
          Math.max(
              most,
              logical != null && logical.isSetDECIMAL()
                  ? logical.getDECIMAL().getPrecision()
                  : element.getPrecision());
    }
    return most;
  }

  /// Writers long marked every time of day as UTC, and only DuckDB takes that for a zone.
  boolean isTimeMarkedUtc() {
    LogicalType logical = elements.getFirst().getLogicalType();
    return isFlat()
        && logical != null
        && logical.isSetTIME()
        && logical.getTIME().isIsAdjustedToUTC()
        && !requireNonNull(logical.getTIME().getUnit()).isSetNANOS();
  }

  /// Tells what a query will show otherwise than the file has it.
  void report(Notes notes) {
    if (!name.equals(storedName())) {
      notes.addColumn(NoteKind.SQL_NAMES, name, "was " + Words.quote(storedName()));
    }
    if (hasOddFields(elements)) {
      notes.addColumn(NoteKind.SQL_NAMES, name, "fields inside it");
    }
    if (!meaning.isEmpty()) {
      notes.addColumn(NoteKind.AS_STORED, name, Words.printable(meaning));
    }
  }

  private static boolean hasOddFields(List<SchemaElement> tree) {
    List<String> names = new ArrayList<>();
    boolean odd = false;
    for (List<SchemaElement> child : childrenOf(tree)) {
      names.add(child.getFirst().getName());
      odd |= hasOddFields(child);
    }
    return odd || !SqlNames.of(names).equals(names);
  }
}
