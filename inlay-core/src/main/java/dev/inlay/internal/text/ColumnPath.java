package dev.inlay.internal.text;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.internal.common.ReadSettings;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Where a column lies in the table, and what type the user forced on it.
///
/// @param id tells every position apart, also a list from its items
/// @param dotted the name that users write, which passes through lists and maps
/// @param forced a scalar type here also reaches the items of lists, unless it is `exact`
/// @param exact whether the forced type is part of a schema or of a nested type
/// @param types the forced types of the whole table, by dotted name
/// @param listed the fields of a forced struct, by name
public record ColumnPath(
    String id,
    String dotted,
    @Nullable DataType forced,
    boolean exact,
    Map<String, DataType> types,
    Map<String, Column> listed) {

  private ColumnPath(
      String id,
      String dotted,
      @Nullable DataType forced,
      boolean exact,
      Map<String, DataType> types) {
    this(
        id,
        dotted,
        forced,
        exact,
        types,
        forced instanceof DataType.Struct struct ? byName(struct.fields()) : Map.of());
  }

  private static Map<String, Column> byName(List<Column> fields) {
    Map<String, Column> byName = new HashMap<>();
    for (Column field : fields) {
      byName.put(field.name(), field);
    }
    return byName;
  }

  public static ColumnPath root(ReadSettings.Typing typing) {
    return new ColumnPath("", "", new DataType.Struct(typing.schema()), true, typing.types());
  }

  public boolean isRoot() {
    return id.isEmpty();
  }

  public ColumnPath field(String key) {
    String fieldId = id + "." + key.length() + ":" + key;
    String name = isRoot() ? key : dotted + "." + key;
    DataType named = types.get(name);
    if (named != null) {
      return new ColumnPath(fieldId, name, named, false, types);
    }
    Column field = listedField(key);
    return new ColumnPath(fieldId, name, field == null ? null : field.type(), true, types);
  }

  /// The fields that a schema lists here.
  public List<Column> listedFields() {
    return forced instanceof DataType.Struct struct ? struct.fields() : List.of();
  }

  /// A schema lists a key that repeats another in a different case under its numbered name.
  private @Nullable Column listedField(String key) {
    Column field = listed.get(key);
    for (int number = 2; field == null && !listed.isEmpty() && number < 10; number++) {
      Column numbered = listed.get(key + "_" + number);
      field =
          numbered != null && listed.keySet().stream().anyMatch(key::equalsIgnoreCase)
              ? numbered
              : null;
    }
    return field;
  }

  public ColumnPath item() {
    return forced instanceof DataType.ListOf list
        ? new ColumnPath(id + "[", dotted, list.item(), true, types)
        : new ColumnPath(id + "[", dotted, acceptsLists() ? forced : null, false, types);
  }

  public ColumnPath mapValue() {
    DataType value = forced instanceof DataType.MapOf map ? map.value() : null;
    return new ColumnPath(id + "{", dotted, value, true, types);
  }

  public boolean acceptsLists() {
    return forced == null
        || forced instanceof DataType.ListOf
        || (!exact && forcedScalar() != null);
  }

  public boolean acceptsObjects() {
    return forced == null || forced instanceof DataType.Struct || forced instanceof DataType.MapOf;
  }

  /// Returns the forced type if it is neither a container nor JSON text.
  public @Nullable DataType forcedScalar() {
    boolean scalar = forced instanceof DataType.Scalar || forced instanceof DataType.Decimal;
    return scalar && forced != DataType.Scalar.JSON ? forced : null;
  }
}
