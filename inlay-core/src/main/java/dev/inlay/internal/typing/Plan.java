package dev.inlay.internal.typing;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.internal.batch.LeafId;
import dev.inlay.internal.text.Capture;
import dev.inlay.internal.text.ColumnPath;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// How one place of the table is typed, as the evidence so far has it.
///
/// @param key its name in the input, which `column` may have had to number
/// @param children a struct's fields, a list's item, or a map's value
public record Plan(
    String key, Column column, ColumnPath path, Form form, Reading reading, List<Plan> children) {

  /// Where the values come from.
  enum Form {
    SCALARS,
    JSON_TEXT,
    /// Objects that never had a field, which Parquet has no struct for.
    EMPTY_OBJECTS,
    STRUCT,
    LIST,
    MAP
  }

  /// Returns the columns of a table's plan.
  public List<Column> columns() {
    return ((DataType.Struct) column.type()).fields();
  }

  /// Returns a struct's plan with other fields.
  public Plan withFields(List<Plan> fields) {
    Column changed = new Column(column.name(), structOf(fields), column.nulls(), column.reason());
    return new Plan(key, changed, path, form, reading, fields);
  }

  static DataType structOf(List<Plan> fields) {
    List<Column> columns = new ArrayList<>();
    for (Plan field : fields) {
      columns.add(field.column());
    }
    return new DataType.Struct(columns);
  }

  /// Returns the leaves at and below this place, in the order of the schema.
  public List<LeafId> leaves() {
    List<LeafId> leaves = new ArrayList<>();
    addLeaves(leaves);
    return leaves;
  }

  private void addLeaves(List<LeafId> leaves) {
    if (form == Form.MAP) {
      leaves.add(keyId());
    } else if (form != Form.STRUCT && form != Form.LIST) {
      leaves.add(leafId());
    }
    for (Plan child : children) {
      child.addLeaves(leaves);
    }
  }

  LeafId leafId() {
    return new LeafId(path.id() + " " + form + " " + reading, reading.type());
  }

  LeafId keyId() {
    return new LeafId(path.id() + " key", DataType.Scalar.STRING);
  }

  /// Returns the places, by path id, that a reader must not take apart in the usual way.
  public Map<String, Capture> captures() {
    Map<String, Capture> captures = new HashMap<>();
    addCaptures(captures);
    return captures;
  }

  private void addCaptures(Map<String, Capture> captures) {
    if (path.forced() == null && (form == Form.MAP || form == Form.JSON_TEXT)) {
      captures.put(path.id(), form == Form.MAP ? Capture.MAP : Capture.JSON);
    }
    for (Plan child : children) {
      child.addCaptures(captures);
    }
  }
}
