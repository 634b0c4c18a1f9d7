package dev.inlay.internal.inspect;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.inlay.DataType.Scalar;
import dev.inlay.internal.batch.Decimals;
import dev.inlay.internal.bytes.Swar;
import dev.inlay.internal.bytes.Utf8;
import dev.inlay.internal.common.Intervals;
import dev.inlay.internal.print.ValuePrinter;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.BufferUnderflowException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.time.DateTimeException;
import java.util.HexFormat;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// Names the type of a leaf, and spells the values in its statistics.
record LeafType(SchemaElement element) {

  Type physical() {
    return requireNonNull(element.getType());
  }

  /// Returns the logical type, or else the older converted type, or empty text.
  String logical() {
    LogicalType type = element.getLogicalType();
    ConvertedType converted = element.getConverted_type();
    if (type == null || !type.isSet()) {
      return converted == ConvertedType.DECIMAL
          ? decimal(element.getPrecision(), element.getScale())
          : Objects.toString(converted, "");
    }
    return switch (requireNonNull(type.getSetField())) {
      case DECIMAL -> decimal(type.getDECIMAL().getPrecision(), type.getDECIMAL().getScale());
      case INTEGER ->
          (type.getINTEGER().isIsSigned() ? "INT_" : "UINT_") + type.getINTEGER().getBitWidth();
      case TIME -> "TIME_" + nameOf(type.getTIME().getUnit());
      case TIMESTAMP ->
          "TIMESTAMP_"
              + nameOf(type.getTIMESTAMP().getUnit())
              + (type.getTIMESTAMP().isIsAdjustedToUTC() ? "_UTC" : "");
      default -> type.getSetField().name();
    };
  }

  private static String decimal(int precision, int scale) {
    return "DECIMAL(" + precision + "," + scale + ")";
  }

  private static String nameOf(@Nullable TimeUnit unit) {
    return unit == null ? "" : Objects.toString(unit.getSetField(), "");
  }

  /// What is no value of the type, such as a string that was cut inside a character, is in hex.
  @Nullable String spell(byte @Nullable [] bound) {
    if (bound == null) {
      return null;
    }
    try {
      String spelled = spellValue(bound, logical());
      return spelled != null ? spelled : "0x" + HexFormat.of().formatHex(bound);
    } catch (BufferUnderflowException
        | ArithmeticException
        | NumberFormatException
        | DateTimeException _) {
      return "0x" + HexFormat.of().formatHex(bound);
    }
  }

  private @Nullable String spellValue(byte[] bytes, String logical) {
    ByteBuffer bound = ByteBuffer.wrap(bytes).order(ByteOrder.LITTLE_ENDIAN);
    return switch (physical()) {
      case BOOLEAN -> Boolean.toString(bound.get() != 0);
      case FLOAT ->
          ValuePrinter.spell(Scalar.FLOAT32, Double.doubleToRawLongBits(bound.getFloat()));
      case DOUBLE -> ValuePrinter.spell(Scalar.DOUBLE, bound.getLong());
      case INT32 ->
          spellInteger(
              logical.startsWith("UINT") ? Integer.toUnsignedLong(bound.getInt()) : bound.getInt(),
              logical);
      case INT64 -> spellInteger(bound.getLong(), logical);
      case INT96, BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY -> spellBytes(bytes, logical);
    };
  }

  private static @Nullable String spellBytes(byte[] bytes, String logical) {
    if (logical.startsWith("DECIMAL")) {
      return spellDecimal(new BigInteger(bytes), logical);
    }
    boolean isText =
        List.of("STRING", "UTF8", "JSON", "ENUM").contains(logical)
            && Utf8.isValid(Swar.padded(bytes), 0, bytes.length);
    return isText ? new String(bytes, UTF_8) : null;
  }

  private static String spellDecimal(BigInteger unscaled, String logical) {
    return Decimals.spell(
        new BigDecimal(
            unscaled,
            Integer.parseInt(logical.substring(logical.indexOf(',') + 1, logical.length() - 1))));
  }

  private static String spellInteger(long value, String logical) {
    boolean inNanos = logical.contains("NANOS");
    long ticks = logical.contains("MILLIS") ? Math.multiplyExact(value, 1000) : value;
    if (logical.startsWith("TIMESTAMP")) {
      return ValuePrinter.spell(inNanos ? Scalar.TIMESTAMP_NS : Scalar.TIMESTAMP, ticks)
          + (logical.endsWith("UTC") ? "Z" : "");
    }
    if (logical.startsWith("TIME")) {
      return Intervals.spell(0, 0, inNanos ? ticks / 1000 : ticks, inNanos ? ticks % 1000 : 0);
    }
    if (logical.startsWith("DECIMAL")) {
      return spellDecimal(BigInteger.valueOf(value), logical);
    }
    return logical.equals("DATE")
        ? ValuePrinter.spell(Scalar.DATE, value)
        : logical.startsWith("UINT") ? Long.toUnsignedString(value) : Long.toString(value);
  }
}
