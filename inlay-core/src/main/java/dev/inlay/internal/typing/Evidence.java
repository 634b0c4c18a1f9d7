package dev.inlay.internal.typing;

import dev.inlay.DataType;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.text.ColumnPath;
import dev.inlay.internal.text.TextNode;
import java.util.LinkedHashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// What some part of the input has shown at one place of the table; at the root, of the whole
/// table.
///
/// Merging is associative, and the schema is a function of the merged evidence alone. That is why
/// the way an input is cut into ranges cannot change a result.
public final class Evidence {
  final ColumnPath path;
  final ScalarEvidence scalars = new ScalarEvidence();
  final Map<String, Evidence> fields = new LinkedHashMap<>();
  @Nullable Evidence item;

  /// Present once the objects here have turned out to be maps.
  @Nullable Evidence mapValue;

  /// At the root, the rows.
  long objects;

  long lists;

  /// Values that were read as JSON text.
  long jsonValues;

  long firstSeen = TextNode.UNSEEN;
  boolean mayBePadding = true;

  Evidence(ColumnPath path) {
    this.path = path;
  }

  /// Returns the evidence of a table of which nothing has been read.
  public static Evidence none(ValueRules rules) {
    return new Evidence(ColumnPath.root(rules.options()));
  }

  public long rows() {
    return objects;
  }

  public boolean hasColumns() {
    return !fields.isEmpty();
  }

  public int columnCount() {
    return fields.size();
  }

  /// Returns a table's evidence followed by this one's, and changes neither.
  public Evidence after(Evidence earlier, Placement placement) {
    Evidence both = new Evidence(path);
    both.merge(earlier, Placement.SAME);
    both.merge(this, placement);
    return both;
  }

  /// Takes in the evidence of other text, which is left as it is.
  public void merge(Evidence other, Placement placement) {
    scalars.merge(other.scalars, placement);
    objects += other.objects;
    lists += other.lists;
    jsonValues += other.jsonValues;
    mayBePadding &= other.mayBePadding;
    if (other.firstSeen != TextNode.UNSEEN) {
      firstSeen = Math.min(firstSeen, other.firstSeen + placement.position());
    }
    if (other.item != null) {
      item().merge(other.item, placement);
    }
    if (other.mapValue != null) {
      becomeMap().merge(other.mapValue, placement);
    }
    for (Map.Entry<String, Evidence> field : other.fields.entrySet()) {
      (mapValue != null ? mapValue : field(field.getKey())).merge(field.getValue(), placement);
    }
    if (fields.size() > Limits.STRUCT_KEYS && !(path.forced() instanceof DataType.Struct)) {
      becomeMap();
    }
  }

  Evidence field(String key) {
    Evidence field = fields.get(key);
    if (field == null) {
      field = new Evidence(path.field(key));
      fields.put(key, field);
    }
    return field;
  }

  Evidence item() {
    if (item == null) {
      item = new Evidence(path.item());
    }
    return item;
  }

  /// Pools what the fields have shown as the evidence of a map's values, and returns that.
  Evidence becomeMap() {
    if (mapValue == null) {
      mapValue = new Evidence(path.mapValue());
      for (Evidence field : fields.values()) {
        mapValue.merge(field, Placement.SAME);
      }
      fields.clear();
    }
    return mapValue;
  }

  /// The values here that are not JSON's or CSV's own null.
  long presentCount() {
    return objects + lists + jsonValues + scalars.count(Traits.VALUES | Traits.NULLS);
  }
}
