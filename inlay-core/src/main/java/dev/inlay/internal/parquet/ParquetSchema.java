package dev.inlay.internal.parquet;

import dev.inlay.Column;
import dev.inlay.DataType;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.DateType;
import org.apache.parquet.format.DecimalType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.IntType;
import org.apache.parquet.format.JsonType;
import org.apache.parquet.format.ListType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.MapType;
import org.apache.parquet.format.MicroSeconds;
import org.apache.parquet.format.NanoSeconds;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.StringType;
import org.apache.parquet.format.TimeType;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.TimestampType;
import org.apache.parquet.format.Type;

/// Spells columns as Parquet's schema elements: three-level lists, and the older converted types
/// beside the logical ones.
final class ParquetSchema {
  record Leaf(List<String> path, Type type) {}

  private final List<SchemaElement> elements = new ArrayList<>();
  private final List<Leaf> leaves = new ArrayList<>();
  private final List<String> path = new ArrayList<>();

  ParquetSchema(List<Column> columns) {
    elements.add(new SchemaElement("schema").setNum_children(columns.size()));
    addFields(columns);
  }

  List<SchemaElement> elements() {
    return elements;
  }

  List<Leaf> leaves() {
    return leaves;
  }

  private void addFields(List<Column> fields) {
    for (Column field : fields) {
      add(field.name(), field.type(), FieldRepetitionType.OPTIONAL);
    }
  }

  private SchemaElement enter(String name, FieldRepetitionType repetition) {
    path.add(name);
    elements.add(new SchemaElement(name).setRepetition_type(repetition));
    return elements.getLast();
  }

  private void add(String name, DataType type, FieldRepetitionType repetition) {
    SchemaElement element = enter(name, repetition);
    // A pattern switch is linked when first run, which a short run would notice.
    if (type instanceof DataType.Struct struct) {
      element.setNum_children(struct.fields().size());
      addFields(struct.fields());
    } else if (type instanceof DataType.ListOf list) {
      annotate(element.setNum_children(1), LogicalType.LIST(new ListType()), ConvertedType.LIST);
      enter("list", FieldRepetitionType.REPEATED).setNum_children(1);
      add("element", list.item(), FieldRepetitionType.OPTIONAL);
      path.removeLast();
    } else if (type instanceof DataType.MapOf map) {
      annotate(element.setNum_children(1), LogicalType.MAP(new MapType()), ConvertedType.MAP);
      enter("key_value", FieldRepetitionType.REPEATED).setNum_children(2);
      add("key", DataType.Scalar.STRING, FieldRepetitionType.REQUIRED);
      add("value", map.value(), FieldRepetitionType.OPTIONAL);
      path.removeLast();
    } else if (type instanceof DataType.Decimal decimal) {
      element.setType(Type.FIXED_LEN_BYTE_ARRAY).setType_length(DecimalValues.WIDTH);
      element.setPrecision(decimal.precision()).setScale(decimal.scale());
      annotate(
          element,
          LogicalType.DECIMAL(new DecimalType(decimal.scale(), decimal.precision())),
          ConvertedType.DECIMAL);
    } else if (type instanceof DataType.Scalar scalar) {
      annotate(element.setType(physicalType(scalar)), scalar);
    }
    Type physical = element.getType();
    if (physical != null) {
      leaves.add(new Leaf(List.copyOf(path), physical));
    }
    path.removeLast();
  }

  static Type physicalType(DataType.Scalar type) {
    return switch (type) {
      case BOOL -> Type.BOOLEAN;
      case INT8, INT16, INT32, DATE -> Type.INT32;
      case INT64, TIME, TIME_NS, TIMESTAMP, TIMESTAMP_NS, TIMESTAMPTZ, TIMESTAMPTZ_NS -> Type.INT64;
      case FLOAT32 -> Type.FLOAT;
      case DOUBLE -> Type.DOUBLE;
      case STRING, JSON, BINARY -> Type.BYTE_ARRAY;
    };
  }

  private static void annotate(SchemaElement element, DataType.Scalar type) {
    TimeUnit micros = TimeUnit.MICROS(new MicroSeconds());
    TimeUnit nanos = TimeUnit.NANOS(new NanoSeconds());
    switch (type) {
      case BOOL, INT32, INT64, FLOAT32, DOUBLE, BINARY -> {}
      case INT8 ->
          annotate(element, LogicalType.INTEGER(new IntType((byte) 8, true)), ConvertedType.INT_8);
      case INT16 ->
          annotate(
              element, LogicalType.INTEGER(new IntType((byte) 16, true)), ConvertedType.INT_16);
      case DATE -> annotate(element, LogicalType.DATE(new DateType()), ConvertedType.DATE);
      case TIME ->
          annotate(
              element, LogicalType.TIME(new TimeType(false, micros)), ConvertedType.TIME_MICROS);
      case TIME_NS -> element.setLogicalType(LogicalType.TIME(new TimeType(false, nanos)));
      case TIMESTAMP, TIMESTAMPTZ ->
          annotate(
              element,
              LogicalType.TIMESTAMP(new TimestampType(type == DataType.Scalar.TIMESTAMPTZ, micros)),
              ConvertedType.TIMESTAMP_MICROS);
      case TIMESTAMP_NS, TIMESTAMPTZ_NS ->
          element.setLogicalType(
              LogicalType.TIMESTAMP(
                  new TimestampType(type == DataType.Scalar.TIMESTAMPTZ_NS, nanos)));
      case STRING -> annotate(element, LogicalType.STRING(new StringType()), ConvertedType.UTF8);
      case JSON -> annotate(element, LogicalType.JSON(new JsonType()), ConvertedType.JSON);
    }
  }

  private static void annotate(
      SchemaElement element, LogicalType logical, ConvertedType converted) {
    element.setLogicalType(logical).setConverted_type(converted);
  }
}
