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
  private static final long MIX = 0x9e3779b97f4a7c15L;
  private static final int MOST_REMEMBERED = 2048;

  private final Seeker seeker;
  private final boolean json;
  private final MomentPrinter moments = new MomentPrinter();

  /// Null for a decimal.
  private final @Nullable Scalar type;

  private final int scale;
  private final long[] numbers;
  private final @Nullable ByteStrings strings;

  /// Most numbers are short and have come before. Each pair here is one, and its spelling as a
  /// word.
  private final long[] memo;

  LeafPrinter(Vector.Leaf leaf, boolean json) {
    this.seeker = new Seeker(leaf);
    this.json = json;
    this.type = leaf.id().type() instanceof Scalar scalar ? scalar : null;
    this.scale = leaf.id().type() instanceof DataType.Decimal decimal ? decimal.scale() : 0;
    this.numbers = leaf.entries() instanceof Entries.Numbers all ? all.values() : new long[0];
    this.strings = leaf.entries() instanceof Entries.Strings all ? all.values() : null;
    int remembered =
        type == null || strings != null || isMoment(type)
            ? 0
            : Math.min(MOST_REMEMBERED, leaf.present().size() / 4);
    this.memo = new long[2 * Integer.highestOneBit(remembered)];
  }

  @Override
  public boolean print(int slot, ByteBuilder out) {
    int entry = seeker.find(slot);
    if (entry == Seeker.NULL) {
      return false;
    }
    if (strings != null) {
      printBytes(strings.bytes(), strings.offsets()[entry], strings.offsets()[entry + 1], out);
    } else if (memo.length > 0) {
      printRemembered(entry, out);
    } else {
      out.setSize(printNumber(entry, out.reserve(NumberPrinter.LONGEST), out.size()));
    }
    return true;
  }

  private void printRemembered(int entry, ByteBuilder out) {
    long value = numbers[entry];
    int slot = (int) ((value * MIX) >>> 40) & (memo.length - 2);
    long spelling = memo[slot + 1];
    byte[] bytes = out.reserve(NumberPrinter.LONGEST);
    int at = out.size();
    if (memo[slot] == value && spelling != 0) {
      Swar.putWord(bytes, at, spelling);
      out.setSize(at + Long.BYTES - (Long.numberOfLeadingZeros(spelling) >>> 3));
      return;
    }
    int length = printNumber(entry, bytes, at) - at;
    memo[slot] = value;
    memo[slot + 1] = length < Long.BYTES ? Swar.firstBytes(Swar.word(bytes, at), length) : 0;
    out.setSize(at + length);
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
      out.writePadded(bytes, start, end);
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
    boolean isReal = type == Scalar.DOUBLE || type == Scalar.FLOAT32;
    return isReal ? !Double.isFinite(Double.longBitsToDouble(value)) : isMoment(type);
  }

  private static boolean isMoment(Scalar type) {
    return switch (type) {
      case BOOL, INT8, INT16, INT32, INT64, FLOAT32, DOUBLE, STRING, JSON, BINARY -> false;
      case DATE, TIME, TIME_NS, TIMESTAMP, TIMESTAMP_NS, TIMESTAMPTZ, TIMESTAMPTZ_NS -> true;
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
