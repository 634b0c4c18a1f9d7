package dev.inlay.formats.internal.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import java.util.List;
import java.util.Map;
import org.apache.arrow.flatbuf.Date;
import org.apache.arrow.flatbuf.DateUnit;
import org.apache.arrow.flatbuf.Decimal;
import org.apache.arrow.flatbuf.Endianness;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.FloatingPoint;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.KeyValue;
import org.apache.arrow.flatbuf.Precision;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.Time;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Timestamp;
import org.apache.arrow.flatbuf.Type;

/// Spells columns as an Arrow schema. Methods return the offset of what they have built.
record SchemaWriter(FlatBufferBuilder out) {
  private static final Map<String, String> JSON = Map.of("ARROW:extension:name", "arrow.json");

  /// A member of the union of types.
  private record Member(byte kind, int offset) {}

  int schema(List<Column> columns, Map<String, String> metadata) {
    int fields = Schema.createFieldsVector(out, fields(columns));
    return Schema.createSchema(out, Endianness.Little, fields, metadata(metadata), 0);
  }

  private int[] fields(List<Column> columns) {
    int[] fields = new int[columns.size()];
    for (int i = 0; i < fields.length; i++) {
      fields[i] = field(columns.get(i).name(), columns.get(i).type());
    }
    return fields;
  }

  private int metadata(Map<String, String> metadata) {
    int[] pairs = new int[metadata.size()];
    int count = 0;
    for (Map.Entry<String, String> pair : metadata.entrySet()) {
      pairs[count++] =
          KeyValue.createKeyValue(
              out, out.createString(pair.getKey()), out.createString(pair.getValue()));
    }
    return count == 0 ? 0 : out.createVectorOfTables(pairs);
  }

  private int field(String name, DataType type) {
    if (type instanceof DataType.Struct struct) {
      return field(name, true, bare(Type.Struct_), Map.of(), fields(struct.fields()));
    }
    if (type instanceof DataType.ListOf list) {
      return field(name, true, bare(Type.List), Map.of(), field("item", list.item()));
    }
    if (type instanceof DataType.MapOf map) {
      int entries =
          field(
              "entries",
              false,
              bare(Type.Struct_),
              Map.of(),
              field("key", false, bare(Type.Utf8), Map.of()),
              field("value", map.value()));
      return field(name, true, bare(Type.Map), Map.of(), entries);
    }
    Member leaf =
        type instanceof DataType.Decimal decimal
            ? new Member(
                Type.Decimal, Decimal.createDecimal(out, decimal.precision(), decimal.scale(), 128))
            : scalar((Scalar) type);
    return field(name, true, leaf, type == Scalar.JSON ? JSON : Map.of());
  }

  private int field(
      String name, boolean isNullable, Member type, Map<String, String> metadata, int... children) {
    return Field.createField(
        out,
        out.createString(name),
        isNullable,
        type.kind,
        type.offset,
        0,
        Field.createChildrenVector(out, children),
        metadata(metadata));
  }

  private Member scalar(Scalar type) {
    short unit =
        type == Scalar.TIME || type == Scalar.TIMESTAMP || type == Scalar.TIMESTAMPTZ
            ? TimeUnit.MICROSECOND
            : TimeUnit.NANOSECOND;
    return switch (type) {
      case BOOL -> bare(Type.Bool);
      case INT8, INT16, INT32, INT64 ->
          new Member(Type.Int, Int.createInt(out, Byte.SIZE * ColumnEncoder.widthOf(type), true));
      case FLOAT32, DOUBLE ->
          new Member(
              Type.FloatingPoint,
              FloatingPoint.createFloatingPoint(
                  out, type == Scalar.DOUBLE ? Precision.DOUBLE : Precision.SINGLE));
      case DATE -> new Member(Type.Date, Date.createDate(out, DateUnit.DAY));
      case TIME, TIME_NS -> new Member(Type.Time, Time.createTime(out, unit, Long.SIZE));
      case TIMESTAMP, TIMESTAMP_NS ->
          new Member(Type.Timestamp, Timestamp.createTimestamp(out, unit, 0));
      case TIMESTAMPTZ, TIMESTAMPTZ_NS ->
          new Member(Type.Timestamp, Timestamp.createTimestamp(out, unit, out.createString("UTC")));
      case STRING, JSON -> bare(Type.Utf8);
      case BINARY -> bare(Type.Binary);
    };
  }

  /// Returns a type without parameters.
  private Member bare(byte kind) {
    out.startTable(0);
    return new Member(kind, out.endTable());
  }
}
