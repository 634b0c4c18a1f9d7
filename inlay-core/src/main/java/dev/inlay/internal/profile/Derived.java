package dev.inlay.internal.profile;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.ColumnProfile.Value;
import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.internal.batch.Decimals;
import dev.inlay.internal.batch.Entries;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.bytes.ByteStrings;
import dev.inlay.internal.bytes.Swar;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.HexFormat;
import java.util.function.Function;

/// Columns that are computed from others, so that two kinds of tally serve every type.
final class Derived {

  private static final int DECIMAL_BYTES = 2 * Long.BYTES;

  /// Up to here, a double holds a power of ten exactly.
  private static final int LAST_EXACT_POWER = 22;

  private Derived() {}

  static long[] decimalsAsDoubles(Vector.Leaf leaf, int scale) {
    long[] halves = ((Entries.Numbers) leaf.entries()).values();
    long[] bits = new long[leaf.entries().size()];
    double unit = Math.pow(10, scale);
    for (int i = 0; i < bits.length; i++) {
      long low = halves[2 * i + 1];
      boolean isShort =
          halves[2 * i] == low >> 63 && low >> 53 == low >> 63 && scale <= LAST_EXACT_POWER;
      bits[i] =
          Double.doubleToRawLongBits(
              isShort
                  ? low / unit
                  : Decimals.toBigDecimal(halves[2 * i], low, scale).doubleValue());
    }
    return bits;
  }

  /// Returns strings that order as the decimals do: big-endian, with the sign bit flipped.
  static Vector.Leaf decimalsAsBytes(Vector.Leaf leaf) {
    long[] halves = ((Entries.Numbers) leaf.entries()).values();
    ByteStrings strings = new ByteStrings();
    byte[] one = new byte[DECIMAL_BYTES + Swar.PADDING];
    for (int i = 0; i < leaf.entries().size(); i++) {
      Swar.putWord(one, 0, Long.reverseBytes(halves[2 * i] ^ Long.MIN_VALUE));
      Swar.putWord(one, Long.BYTES, Long.reverseBytes(halves[2 * i + 1]));
      strings.add(one, 0, DECIMAL_BYTES);
    }
    return new Vector.Leaf(
        leaf.id(),
        leaf.present(),
        new Entries.Strings(strings, leaf.entries().nulls()),
        leaf.ids(),
        false);
  }

  /// Returns what spells the strings that a [TextTally] has kept of a type.
  static Function<byte[], Value> spellerOf(DataType type) {
    return bytes -> {
      if (type instanceof DataType.Decimal decimal) {
        ByteBuffer halves = ByteBuffer.wrap(bytes);
        BigDecimal value =
            Decimals.toBigDecimal(
                halves.getLong() ^ Long.MIN_VALUE, halves.getLong(), decimal.scale());
        return new Value(value.toPlainString(), value.doubleValue());
      }
      return new Value(
          type == Scalar.BINARY
              ? "0x"
                  + HexFormat.of().formatHex(bytes, 0, Math.min(bytes.length, TextTally.LONGEST))
                  + (bytes.length > TextTally.LONGEST ? "…" : "")
              : cut(bytes, bytes.length),
          Double.NaN);
    };
  }

  /// Decodes UTF-8, which is cut between characters if it is long.
  static String cut(byte[] text, int length) {
    int end = Math.min(length, TextTally.LONGEST);
    while (end < length && (text[end] & 0xc0) == 0x80) {
      end--;
    }
    return new String(text, 0, end, UTF_8) + (end < length ? "…" : "");
  }
}
