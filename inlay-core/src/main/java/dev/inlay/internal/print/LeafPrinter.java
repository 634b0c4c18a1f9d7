package dev.inlay.internal.print;

import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.internal.batch.Entries;
import dev.inlay.internal.batch.Seeker;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.ByteStrings;
import dev.inlay.internal.bytes.Swar;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/// Writes scalars. In JSON, whatever has no JSON form of its own is a string.
final class LeafPrinter implements ValuePrinter {
  private final Seeker seeker;
  private final boolean json;
  private final MomentPrinter moments = new MomentPrinter();

  /// Null for a decimal.
  private final @Nullable Scalar type;

  private final int scale;
  private final long[] numbers;
  private final @Nullable ByteStrings strings;

  LeafPrinter(Vector.Leaf leaf, boolean json) {
    this.seeker = new Seeker(leaf);
    this.json = json;
    this.type = leaf.id().type() instanceof Scalar scalar ? scalar : null;
    this.scale = leaf.id().type() instanceof DataType.Decimal decimal ? decimal.scale() : 0;
    this.numbers = leaf.entries() instanceof Entries.Numbers all ? all.values() : new long[0];
    this.strings = leaf.entries() instanceof Entries.Strings all ? all.values() : null;
  }

  @Override
  public boolean print(int slot, ByteBuilder out) {
    int entry = seeker.find(slot);
    if (entry == Seeker.NULL) {
      return false;
    }
    if (strings != null) {
      printBytes(strings.bytes(), strings.offsets()[entry], strings.offsets()[entry + 1], out);
    } else {
      out.setSize(printNumber(entry, out.reserve(NumberPrinter.LONGEST), out.size()));
    }
    return true;
  }

  private void printBytes(byte[] bytes, int start, int end, ByteBuilder out) {
    if (type == Scalar.BINARY) {
      String hex = "0x" + HexFormat.of().formatHex(bytes, start, end);
      out.write(json ? '"' + hex + '"' : hex);
    } else if (json && type == Scalar.STRING) {
      Quoting.jsonString(bytes, start, end, out);
    } else if (json) {
      Quoting.jsonOnOneLine(bytes, start, end, out);
    } else {
      Swar.copy(bytes, start, out.reserve(end - start), out.size(), end - start);
      out.setSize(out.size() + end - start);
    }
  }

  private int printNumber(int entry, byte[] out, int at) {
    if (type == null) {
      return NumberPrinter.decimal(numbers[2 * entry], numbers[2 * entry + 1], scale, out, at);
    }
    long value = numbers[entry];
    if (!json || !needsQuotes(type, value)) {
      return printScalar(type, value, out, at);
    }
    out[at] = '"';
    int end = printScalar(type, value, out, at + 1);
    out[end] = '"';
    return end + 1;
  }

  private static boolean needsQuotes(Scalar type, long value) {
    return switch (type) {
      case BOOL, INT8, INT16, INT32, INT64 -> false;
      case FLOAT32, DOUBLE -> !Double.isFinite(Double.longBitsToDouble(value));
      default -> true;
    };
  }

  private int printScalar(Scalar scalar, long value, byte[] out, int at) {
    char gap = json ? 'T' : ' ';
    return switch (scalar) {
      case BOOL -> NumberPrinter.ascii(value == 0 ? "false" : "true", out, at);
      case INT8, INT16, INT32, INT64 -> NumberPrinter.integer(value, out, at);
      case FLOAT32 -> NumberPrinter.real((float) Double.longBitsToDouble(value), out, at);
      case DOUBLE -> NumberPrinter.real(Double.longBitsToDouble(value), out, at);
      case DATE -> moments.date(value, out, at);
      case TIME -> MomentPrinter.time(value * 1000, out, at);
      case TIME_NS -> MomentPrinter.time(value, out, at);
      case TIMESTAMP, TIMESTAMPTZ ->
          moments.timestamp(value, false, gap, scalar == Scalar.TIMESTAMPTZ, out, at);
      case TIMESTAMP_NS, TIMESTAMPTZ_NS ->
          moments.timestamp(value, true, gap, scalar == Scalar.TIMESTAMPTZ_NS, out, at);
      case STRING, JSON, BINARY -> throw new IllegalStateException(scalar + " is no number");
    };
  }
}
