package dev.inlay.formats.internal.avro;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.apache.avro.LogicalTypes;
import org.apache.avro.Schema;

/// Derives an Avro schema from columns. Properties keep what Avro has no way to say.
final class AvroSchemas {
  /// A field's name, where Avro forbids it.
  static final String NAME = "inlay.name";

  /// A type that Avro holds as a wider one.
  static final String TYPE = "inlay.type";

  static final Map<String, Scalar> LOGICAL_TYPES =
      Map.of(
          "date",
          Scalar.DATE,
          "time-micros",
          Scalar.TIME,
          "local-timestamp-micros",
          Scalar.TIMESTAMP,
          "local-timestamp-nanos",
          Scalar.TIMESTAMP_NS,
          "timestamp-micros",
          Scalar.TIMESTAMPTZ,
          "timestamp-nanos",
          Scalar.TIMESTAMPTZ_NS);

  private static final Pattern ALLOWED = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");

  private final Notes notes;
  private int records;

  AvroSchemas(Notes notes) {
    this.notes = notes;
  }

  /// @param prefix the dotted path of the struct and a dot; empty for the table
  Schema record(List<Column> columns, String prefix) {
    String recordName = records++ == 0 ? "Row" : "Struct" + (records - 1);
    Set<String> taken = new HashSet<>();
    for (Column column : columns) {
      taken.add(ColumnNames.fold(column.name()));
    }
    List<Schema.Field> fields = new ArrayList<>();
    for (Column column : columns) {
      String name =
          ALLOWED.matcher(column.name()).matches()
              ? column.name()
              : allowedName(column.name(), taken);
      fields.add(
          new Schema.Field(
              name,
              nullable(column.type(), prefix + column.name()),
              null,
              Schema.Field.NULL_DEFAULT_VALUE));
      if (!name.equals(column.name())) {
        fields.getLast().addProp(NAME, column.name());
        notes.addColumn(NoteKind.AVRO_NAMES, prefix + column.name(), name);
      }
    }
    return Schema.createRecord(recordName, null, null, false, fields);
  }

  private static String allowedName(String given, Set<String> taken) {
    String plain = given.replaceAll("[^A-Za-z0-9_]", "_");
    String stem = ALLOWED.matcher(plain).matches() ? plain : "_" + plain;
    String name = stem;
    for (int number = 2; !taken.add(ColumnNames.fold(name)); number++) {
      name = stem + "_" + number;
    }
    return name;
  }

  private Schema nullable(DataType type, String path) {
    Schema value =
        switch (type) {
          case DataType.Struct struct -> record(struct.fields(), path + ".");
          case DataType.ListOf list -> Schema.createArray(nullable(list.item(), path));
          case DataType.MapOf map -> Schema.createMap(nullable(map.value(), path));
          case DataType.Decimal decimal ->
              LogicalTypes.decimal(decimal.precision(), decimal.scale())
                  .addToSchema(Schema.create(Schema.Type.BYTES));
          case Scalar scalar -> scalar(scalar);
        };
    return Schema.createUnion(Schema.create(Schema.Type.NULL), value);
  }

  private static Schema scalar(Scalar type) {
    Schema schema = Schema.create(storedAs(type));
    for (Map.Entry<String, Scalar> logical : LOGICAL_TYPES.entrySet()) {
      if (logical.getValue() == type) {
        schema.addProp("logicalType", logical.getKey());
      }
    }
    if (List.of(Scalar.INT8, Scalar.INT16, Scalar.TIME_NS, Scalar.JSON).contains(type)) {
      schema.addProp(TYPE, type.toString());
    }
    return schema;
  }

  static Schema.Type storedAs(Scalar type) {
    return switch (type) {
      case BOOL -> Schema.Type.BOOLEAN;
      case INT8, INT16, INT32, DATE -> Schema.Type.INT;
      case INT64, TIME, TIME_NS, TIMESTAMP, TIMESTAMP_NS, TIMESTAMPTZ, TIMESTAMPTZ_NS ->
          Schema.Type.LONG;
      case FLOAT32 -> Schema.Type.FLOAT;
      case DOUBLE -> Schema.Type.DOUBLE;
      case STRING, JSON -> Schema.Type.STRING;
      case BINARY -> Schema.Type.BYTES;
    };
  }
}
