package dev.inlay.internal.parquet;

import static java.util.Objects.requireNonNull;

import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.InlayException;
import dev.inlay.internal.batch.Decimals;
import dev.inlay.internal.batch.Entries;
import dev.inlay.internal.batch.LeafId;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.batch.VectorBuilder;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.Swar;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.print.ValuePrinter;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Objects;
import java.util.function.UnaryOperator;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.TimeUnit;
import org.apache.parquet.format.Type;

/// Turns values back into what a leaf of another writer's file stores: milliseconds, unsigned
/// integers, short decimals, INT96. A value that this would change is an error.
///
/// @param leaf holds each value once, in order
record StoredLeaf(Vector.Leaf leaf, SchemaElement element, String name) {
  private static final long JULIAN_DAY_OF_1970 = 2_440_588;
  private static final long NANOS_PER_SECOND = 1_000_000_000;
  private static final int SECONDS_PER_DAY = 86_400;

  /// @param coder gives a leaf a dictionary where that pays
  LeafData data(Levels levels, LevelArrays arrays, UnaryOperator<Vector> coder) {
    Type physical = requireNonNull(element.getType());
    boolean isInteger = physical == Type.INT32 || physical == Type.INT64;
    if (isAsInlayStoresIt(physical)) {
      return LeafData.of((Vector.Leaf) coder.apply(leaf), levels, arrays);
    }
    boolean isSigned = isInteger && unsignedBits() == 0;
    VectorBuilder stored =
        VectorBuilder.of(
            new LeafId(
                isSigned ? "integers" : "bytes",
                !isSigned ? Scalar.BINARY : physical == Type.INT32 ? Scalar.INT32 : Scalar.INT64));
    for (int i = 0; i < leaf.entries().size(); i++) {
      if (isSigned) {
        stored.addNumber(integerAt(i, physical == Type.INT32 ? Integer.SIZE : Long.SIZE));
      } else {
        byte[] bytes =
            isInteger
                ? Arrays.copyOf(
                    littleEndian(8).putLong(integerAt(i, unsignedBits())).array(),
                    physical == Type.INT32 ? 4 : 8)
                : bytesAt(i, physical);
        stored.addBytes(Swar.padded(bytes), 0, bytes.length);
      }
    }
    Vector.Leaf coded = (Vector.Leaf) coder.apply(stored.vector());
    return isSigned || physical == Type.BYTE_ARRAY
        ? LeafData.of(coded, levels, arrays)
        : new LeafData(
            levels, new RawValues(((Entries.Strings) coded.entries()).values()), coded.ids());
  }

  private DataType type() {
    return leaf.id().type();
  }

  private boolean isAsInlayStoresIt(Type physical) {
    if (type() instanceof Scalar scalar) {
      return ParquetSchema.physicalType(scalar) == physical
          && unsignedBits() == 0
          && ticksOf(scalar) == storedTicks();
    }
    return physical == Type.FIXED_LEN_BYTE_ARRAY && element.getType_length() == DecimalValues.WIDTH;
  }

  /// Returns how many make a second, or 1 for what is no time.
  private static long ticksOf(DataType type) {
    return type == Scalar.TIME || type == Scalar.TIMESTAMP || type == Scalar.TIMESTAMPTZ
        ? 1_000_000
        : type == Scalar.TIME_NS || type == Scalar.TIMESTAMP_NS || type == Scalar.TIMESTAMPTZ_NS
            ? NANOS_PER_SECOND
            : 1;
  }

  private long storedTicks() {
    LogicalType logical = element.getLogicalType();
    TimeUnit unit =
        logical == null
            ? null
            : logical.isSetTIME()
                ? logical.getTIME().getUnit()
                : logical.isSetTIMESTAMP() ? logical.getTIMESTAMP().getUnit() : null;
    String spelled =
        unit != null
            ? String.valueOf(unit.getSetField())
            : String.valueOf(element.getConverted_type());
    return spelled.endsWith("MILLIS")
        ? 1000
        : spelled.endsWith("MICROS") ? 1_000_000 : spelled.endsWith("NANOS") ? NANOS_PER_SECOND : 1;
  }

  /// Returns 0 for what is not unsigned.
  private int unsignedBits() {
    LogicalType logical = element.getLogicalType();
    ConvertedType converted = element.getConverted_type();
    if (logical != null && logical.isSetINTEGER()) {
      return logical.getINTEGER().isIsSigned() ? 0 : logical.getINTEGER().getBitWidth();
    }
    return converted != null && converted.name().startsWith("UINT_")
        ? Integer.parseInt(converted.name().substring("UINT_".length()))
        : 0;
  }

  private BigInteger wholeAt(int index) {
    if (!(leaf.entries() instanceof Entries.Numbers numbers)
        || type() == Scalar.DOUBLE
        || type() == Scalar.FLOAT32) {
      throw unknown(name);
    }
    return type() instanceof DataType.Decimal
        ? Decimals.toBigDecimal(numbers.values()[2 * index], numbers.values()[2 * index + 1], 0)
            .unscaledValue()
        : BigInteger.valueOf(numbers.values()[index]);
  }

  private long integerAt(int index, int bits) {
    BigInteger[] ticks =
        wholeAt(index)
            .multiply(BigInteger.valueOf(storedTicks()))
            .divideAndRemainder(BigInteger.valueOf(ticksOf(type())));
    boolean fits =
        unsignedBits() > 0
            ? ticks[0].signum() >= 0 && ticks[0].bitLength() <= bits
            : ticks[0].bitLength() < bits;
    if (!fits || ticks[1].signum() != 0) {
      throw misfit(index);
    }
    return ticks[0].longValue();
  }

  private static ByteBuffer littleEndian(int bytes) {
    return ByteBuffer.allocate(bytes).order(ByteOrder.LITTLE_ENDIAN);
  }

  private byte[] bytesAt(int index, Type physical) {
    LogicalType logical = element.getLogicalType();
    byte[] bytes;
    if (physical == Type.INT96 && ticksOf(type()) > 1) {
      long ticks = wholeAt(index).longValue();
      long perDay = SECONDS_PER_DAY * ticksOf(type());
      return littleEndian(12)
          .putLong(Math.floorMod(ticks, perDay) * (NANOS_PER_SECOND / ticksOf(type())))
          .putInt((int) (Math.floorDiv(ticks, perDay) + JULIAN_DAY_OF_1970))
          .array();
    } else if (type() instanceof DataType.Decimal) {
      byte[] least = wholeAt(index).toByteArray();
      bytes =
          new byte
              [Math.max(least.length, physical == Type.BYTE_ARRAY ? 0 : element.getType_length())];
      Arrays.fill(bytes, (byte) (least[0] >> 7));
      System.arraycopy(least, 0, bytes, bytes.length - least.length, least.length);
    } else if (logical != null
        && logical.isSetFLOAT16()
        && leaf.entries() instanceof Entries.Numbers numbers) {
      float value = (float) Double.longBitsToDouble(numbers.values()[index]);
      boolean isExact =
          Float.compare(Float.float16ToFloat(Float.floatToFloat16(value)), value) == 0;
      bytes = isExact ? littleEndian(2).putShort(Float.floatToFloat16(value)).array() : new byte[0];
    } else if (logical != null
        && logical.isSetUUID()
        && leaf.entries() instanceof Entries.Strings strings) {
      String hex = strings.values().string(index).replace("-", "");
      bytes = hex.matches("\\p{XDigit}{32}") ? HexFormat.of().parseHex(hex) : new byte[0];
    } else if (type() == Scalar.BINARY && leaf.entries() instanceof Entries.Strings strings) {
      bytes =
          Arrays.copyOfRange(
              strings.values().bytes(),
              strings.values().offsets()[index],
              strings.values().offsets()[index + 1]);
    } else {
      throw unknown(name);
    }
    if (physical != Type.BYTE_ARRAY && bytes.length != element.getType_length()) {
      throw misfit(index);
    }
    return bytes;
  }

  private InlayException misfit(int index) {
    ByteBuilder text = new ByteBuilder();
    ValuePrinter.plain(type(), leaf).print(leaf.present().slotOf(index), text);
    String stored =
        Objects.toString(
            element.getConverted_type(),
            element.getLogicalType() == null
                ? String.valueOf(element.getType())
                : String.valueOf(element.getLogicalType().getSetField()));
    return Failures.badData(
        "column " + Words.quote(name),
        Words.quote(text.toString()) + " does not fit the type that the file stores, " + stored,
        "Round or cast the value in SQL, or add a new column");
  }

  static InlayException unknown(String name) {
    return Failures.badData(
        "column " + Words.quote(name),
        "Inlay cannot write values of the type that the file stores",
        "Drop the column, or convert the file first");
  }
}
