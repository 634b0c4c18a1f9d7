package dev.inlay;

import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import org.apache.parquet.ParquetReadOptions;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.conf.PlainParquetConfiguration;
import org.apache.parquet.example.data.Group;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.ParquetMetadata;
import org.apache.parquet.io.ColumnIOFactory;
import org.apache.parquet.io.LocalInputFile;
import org.apache.parquet.io.RecordReader;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.Type;

/// Reads what Inlay wrote with the reference implementation, page checksums included.
final class ParquetJava {
  private static final PlainParquetConfiguration CONFIGURATION = new PlainParquetConfiguration();

  private ParquetJava() {}

  static ParquetFileReader open(Path file) throws IOException {
    return ParquetFileReader.open(
        new LocalInputFile(file),
        ParquetReadOptions.builder(CONFIGURATION).usePageChecksumVerification(true).build());
  }

  static ParquetMetadata footer(Path file) throws IOException {
    try (ParquetFileReader reader = open(file)) {
      return reader.getFooter();
    }
  }

  static List<Map<String, Object>> rows(Path file) throws IOException {
    List<Map<String, Object>> rows = new ArrayList<>();
    try (ParquetFileReader reader = open(file)) {
      MessageType schema = reader.getFileMetaData().getSchema();
      for (PageReadStore pages = reader.readNextRowGroup();
          pages != null;
          pages = reader.readNextRowGroup()) {
        RecordReader<Group> records =
            new ColumnIOFactory()
                .getColumnIO(schema)
                .getRecordReader(pages, new GroupRecordConverter(schema));
        for (long row = 0; row < pages.getRowCount(); row++) {
          rows.add(fields(records.read()));
        }
      }
    }
    return rows;
  }

  private static Map<String, Object> fields(Group group) {
    Map<String, Object> fields = new LinkedHashMap<>();
    for (int field = 0; field < group.getType().getFieldCount(); field++) {
      fields.put(group.getType().getFieldName(field), value(group, field));
    }
    return fields;
  }

  private static Object value(Group parent, int field) {
    if (parent.getFieldRepetitionCount(field) == 0) {
      return null;
    }
    Type type = parent.getType().getType(field);
    if (type.isPrimitive()) {
      return scalar(parent, field, type);
    }
    Group group = parent.getGroup(field, 0);
    if (type.getLogicalTypeAnnotation() == null) {
      return fields(group);
    }
    List<Group> entries =
        IntStream.range(0, group.getFieldRepetitionCount(0))
            .mapToObj(i -> group.getGroup(0, i))
            .toList();
    if (type.getLogicalTypeAnnotation().equals(LogicalTypeAnnotation.listType())) {
      return entries.stream().map(entry -> value(entry, 0)).toList();
    }
    Map<Object, Object> map = new LinkedHashMap<>();
    entries.forEach(entry -> map.put(value(entry, 0), value(entry, 1)));
    return map;
  }

  private static Object scalar(Group group, int field, Type type) {
    return switch (type.getLogicalTypeAnnotation()) {
      case LogicalTypeAnnotation.DateLogicalTypeAnnotation _ ->
          LocalDate.ofEpochDay(group.getInteger(field, 0));
      case LogicalTypeAnnotation.TimeLogicalTypeAnnotation time ->
          LocalTime.MIDNIGHT.plus(duration(group.getLong(field, 0), time.getUnit()));
      case LogicalTypeAnnotation.TimestampLogicalTypeAnnotation stamp -> {
        Instant instant = Instant.EPOCH.plus(duration(group.getLong(field, 0), stamp.getUnit()));
        yield stamp.isAdjustedToUTC() ? instant : LocalDateTime.ofInstant(instant, ZoneOffset.UTC);
      }
      case LogicalTypeAnnotation.DecimalLogicalTypeAnnotation decimal ->
          new BigDecimal(new BigInteger(group.getBinary(field, 0).getBytes()), decimal.getScale());
      case null, default ->
          switch (type.asPrimitiveType().getPrimitiveTypeName()) {
            case BOOLEAN -> group.getBoolean(field, 0);
            case INT32 -> group.getInteger(field, 0);
            case INT64 -> group.getLong(field, 0);
            case DOUBLE -> group.getDouble(field, 0);
            default -> group.getString(field, 0);
          };
    };
  }

  private static Duration duration(long ticks, LogicalTypeAnnotation.TimeUnit unit) {
    return Duration.ofNanos(ticks)
        .multipliedBy(unit == LogicalTypeAnnotation.TimeUnit.NANOS ? 1 : 1000);
  }
}
