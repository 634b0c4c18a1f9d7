package dev.inlay.formats.internal.avro;

import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.internal.batch.Decimals;
import dev.inlay.internal.batch.Types;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.Utf8;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Intervals;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.StrictJson;
import dev.inlay.internal.common.Words;
import java.io.IOException;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.util.Map;
import java.util.Objects;
import java.util.UUID;
import java.util.function.Function;
import org.apache.avro.Schema;
import org.apache.avro.io.BinaryDecoder;
import org.jspecify.annotations.Nullable;

/// Gives each of Avro's single values the Inlay type that holds it. One per thread.
final class LeafDecoders {
  private static final Map<String, Scalar> IN_MILLISECONDS =
      Map.of(
          "time-millis",
          Scalar.TIME,
          "timestamp-millis",
          Scalar.TIMESTAMPTZ,
          "local-timestamp-millis",
          Scalar.TIMESTAMP);
  private static final int UUID_BYTES = 16;
  private static final int DURATION_BYTES = 12;

  private final Notes notes;
  private final ByteBuilder bytes = new ByteBuilder();

  LeafDecoders(Notes notes) {
    this.notes = notes;
  }

  ValueDecoder of(Schema schema, String path) {
    return switch (schema.getType()) {
      case BOOLEAN ->
          new ValueDecoder(Scalar.BOOL, (in, out) -> out.addNumber(in.readBoolean() ? 1 : 0));
      case INT, LONG -> integer(schema, path);
      case FLOAT ->
          new ValueDecoder(
              Scalar.FLOAT32,
              (in, out) -> out.addNumber(Double.doubleToRawLongBits(in.readFloat())));
      case DOUBLE ->
          new ValueDecoder(
              Scalar.DOUBLE,
              (in, out) -> out.addNumber(Double.doubleToRawLongBits(in.readDouble())));
      case STRING -> text(recordedType(schema) == Scalar.JSON ? Scalar.JSON : Scalar.STRING, path);
      case BYTES, FIXED -> bytes(schema, path);
      case ENUM ->
          new ValueDecoder(
              Scalar.STRING, (in, out) -> out.addText(schema.getEnumSymbols().get(in.readEnum())));
      case NULL -> new ValueDecoder(Scalar.STRING, (_, out) -> out.addNull());
      case RECORD, ARRAY, MAP, UNION -> throw new IllegalStateException(schema + " is no leaf");
    };
  }

  private static String logicalName(Schema schema) {
    return Objects.toString(schema.getProp("logicalType"), "");
  }

  /// Returns what a logical type or Inlay's own property says, if it fits the way values are
  /// stored.
  private static @Nullable Scalar recordedType(Schema schema) {
    for (Scalar type : Scalar.values()) {
      boolean isNamed =
          type == AvroSchemas.LOGICAL_TYPES.get(logicalName(schema))
              || type.toString().equals(schema.getProp(AvroSchemas.TYPE));
      if (isNamed && AvroSchemas.storedAs(type) == schema.getType()) {
        return type;
      }
    }
    return null;
  }

  private static ValueDecoder integer(Schema schema, String path) {
    Scalar fromMillis = IN_MILLISECONDS.get(logicalName(schema));
    Scalar type =
        fromMillis != null
            ? fromMillis
            : Objects.requireNonNullElse(
                recordedType(schema),
                schema.getType() == Schema.Type.INT ? Scalar.INT32 : Scalar.INT64);
    long factor = fromMillis != null ? 1000 : 1;
    long most =
        type == Scalar.INT8
            ? Byte.MAX_VALUE
            : type == Scalar.INT16
                ? Short.MAX_VALUE
                : schema.getType() == Schema.Type.INT ? Integer.MAX_VALUE : Long.MAX_VALUE / factor;
    boolean isTime = type == Scalar.TIME || type == Scalar.TIME_NS;
    return new ValueDecoder(
        type,
        (in, out) -> {
          long value = in.readLong();
          if (value > most || value < -most - (factor == 1 ? 1 : 0)) {
            throw Failures.badData(
                "column " + Words.quote(path),
                value + " does not fit " + type,
                "Leave the column out with --select");
          }
          if (isTime) {
            Types.requireTimeOfDay(type, value * factor, path);
          }
          out.addNumber(value * factor);
        });
  }

  /// Reads into [#bytes].
  ///
  /// @param fixedSize -1 where the length comes first
  private void read(BinaryDecoder in, int fixedSize) throws IOException {
    int length =
        fixedSize >= 0
            ? fixedSize
            : (int) Objects.checkIndex(in.readLong(), Limits.RECORD_BYTES + 1L);
    bytes.setSize(0);
    in.readFixed(bytes.reserve(length), 0, length);
    bytes.setSize(length);
  }

  ValueDecoder text(Scalar type, String path) {
    return new ValueDecoder(
        type,
        (in, out) -> {
          read(in, -1);
          if (!Utf8.isValid(bytes.bytes(), 0, bytes.size())) {
            throw Failures.notUtf8(path);
          }
          if (type == Scalar.JSON && !StrictJson.isValid(bytes.bytes(), 0, bytes.size())) {
            throw Failures.badData(
                "column " + Words.quote(path),
                Words.quote(bytes.toString()) + " is not JSON",
                "Leave the column out with --select");
          }
          out.addBytes(bytes.bytes(), 0, bytes.size());
        });
  }

  private ValueDecoder bytes(Schema schema, String path) {
    int size = schema.getType() == Schema.Type.FIXED ? schema.getFixedSize() : -1;
    String logical = logicalName(schema);
    if (logical.equals("decimal")
        && schema.getObjectProp("precision") instanceof Integer precision) {
      return decimal(
          precision,
          schema.getObjectProp("scale") instanceof Integer scale ? scale : 0,
          size,
          path);
    }
    if (logical.equals("uuid") && size == UUID_BYTES) {
      return spelled(
          path, logical, size, stored -> new UUID(stored.getLong(), stored.getLong()).toString());
    }
    if (logical.equals("duration") && size == DURATION_BYTES) {
      return spelled(
          path,
          logical,
          size,
          stored ->
              Intervals.spell(
                  nextUnsigned(stored), nextUnsigned(stored), 1000 * nextUnsigned(stored), 0));
    }
    if (!logical.isEmpty()) {
      notes.addColumn(NoteKind.AS_STORED, path, Words.printable(logical));
    }
    return new ValueDecoder(
        Scalar.BINARY,
        (in, out) -> {
          read(in, size);
          out.addBytes(bytes.bytes(), 0, bytes.size());
        });
  }

  private static long nextUnsigned(ByteBuffer littleEndian) {
    return Integer.toUnsignedLong(Integer.reverseBytes(littleEndian.getInt()));
  }

  private ValueDecoder decimal(int precision, int scale, int size, String path) {
    if (!Decimals.fit(precision, scale)) {
      return spelled(
          path,
          "decimal(" + precision + "," + scale + ")",
          size,
          _ -> Decimals.spell(new BigDecimal(unscaled(), scale)));
    }
    DataType type = new DataType.Decimal(precision, scale);
    BigInteger limit = BigInteger.TEN.pow(precision);
    return new ValueDecoder(
        type,
        (in, out) -> {
          read(in, size);
          BigInteger unscaled = unscaled();
          if (unscaled.abs().compareTo(limit) >= 0) {
            throw Failures.badData(
                "column " + Words.quote(path),
                new BigDecimal(unscaled, scale) + " does not fit " + type,
                "Leave the column out with --select");
          }
          out.addDecimal(unscaled.shiftRight(Long.SIZE).longValue(), unscaled.longValue());
        });
  }

  private ValueDecoder spelled(
      String path, String from, int size, Function<ByteBuffer, String> spelling) {
    notes.addColumn(NoteKind.RETYPED, path, from + " as string");
    return new ValueDecoder(
        Scalar.STRING,
        (in, out) -> {
          read(in, size);
          out.addText(spelling.apply(ByteBuffer.wrap(bytes.bytes(), 0, bytes.size())));
        });
  }

  private BigInteger unscaled() {
    return bytes.size() == 0 ? BigInteger.ZERO : new BigInteger(bytes.bytes(), 0, bytes.size());
  }
}
