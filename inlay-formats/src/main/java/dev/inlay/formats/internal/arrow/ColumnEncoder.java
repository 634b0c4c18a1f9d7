package dev.inlay.formats.internal.arrow;

import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.internal.batch.Entries;
import dev.inlay.internal.batch.Seeker;
import dev.inlay.internal.batch.SlotIndex;
import dev.inlay.internal.batch.Types;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.ByteStrings;
import dev.inlay.internal.bytes.Capacity;
import dev.inlay.internal.bytes.Swar;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.common.Words;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Lays one column out as Arrow's buffers, in which a null takes the room of a value. One per
/// thread.
final class ColumnEncoder {
  private final DataType type;
  private final String name;
  private final Body body;
  private final List<ColumnEncoder> children = new ArrayList<>();
  private final SlotIndex index = new SlotIndex();
  private int[] spread = {};

  ColumnEncoder(DataType type, String name, Body body) {
    this.type = type;
    this.name = name;
    this.body = body;
    for (DataType child : Types.childrenOf(type)) {
      children.add(new ColumnEncoder(child, name, body));
    }
  }

  static int widthOf(DataType type) {
    return type == Scalar.INT8
        ? 1
        : type == Scalar.INT16
            ? 2
            : type == Scalar.INT32 || type == Scalar.FLOAT32 || type == Scalar.DATE ? 4 : 8;
  }

  void encode(Vector vector, int slots) {
    encode(vector, index.of(vector, slots), slots);
  }

  /// A struct's fields have no slots where it is null, but in Arrow they have elements there.
  private void encodeField(Vector field, int slots, int[] slotOfElement, int length) {
    int[] found = index.of(field, slots);
    spread = spread.length < length ? new int[Capacity.toHold(length)] : spread;
    for (int i = 0; i < length; i++) {
      spread[i] = slotOfElement[i] == Seeker.NULL ? Seeker.NULL : found[slotOfElement[i]];
    }
    encode(field, spread, length);
  }

  /// @param found for each element, its entry or ordinal
  private void encode(Vector vector, int[] found, int length) {
    boolean isFull =
        vector.present().size() == length
            && !(vector instanceof Vector.Leaf leaf && leaf.entries().nulls() != null);
    ByteBuilder validity = body.startBuffer();
    body.addNode(length, isFull ? 0 : length - writeBits(found, length, null, validity));
    body.endBuffer();
    if (vector instanceof Vector.Struct struct) {
      for (int i = 0; i < children.size(); i++) {
        children.get(i).encodeField(struct.fields().get(i), struct.present().size(), found, length);
      }
    } else if (vector instanceof Vector.Repeated list) {
      encodeLists(list, found, length);
    } else if (((Vector.Leaf) vector).entries() instanceof Entries.Strings strings) {
      encodeStrings(strings, ((Vector.Leaf) vector).ids() == null, found, length);
    } else {
      encodeNumbers(((Entries.Numbers) ((Vector.Leaf) vector).entries()).values(), found, length);
    }
  }

  /// Writes a bit for each element that is not null, and true if there are values. Returns how many
  /// are set.
  private static int writeBits(int[] found, int length, long @Nullable [] values, ByteBuilder out) {
    byte[] bytes = out.reserve(length / Byte.SIZE);
    int set = 0;
    for (int first = 0; first < length; first += Long.SIZE) {
      long word = 0;
      for (int i = first, end = Math.min(length, first + Long.SIZE); i < end; i++) {
        word |=
            (values == null || found[i] == Seeker.NULL ? ~found[i] >>> 31 : values[found[i]]) << i;
      }
      Swar.putWord(bytes, out.size() + first / Byte.SIZE, word);
      set += Long.bitCount(word);
    }
    out.setSize(out.size() + Math.ceilDiv(length, Byte.SIZE));
    return set;
  }

  private void encodeLists(Vector.Repeated list, int[] found, int length) {
    ByteBuilder offsets = body.startBuffer();
    int end = 0;
    offsets.writeInt(0);
    for (int i = 0; i < length; i++) {
      end = found[i] == Seeker.NULL ? end : list.ends().get(found[i]);
      offsets.writeInt(end);
    }
    body.endBuffer();
    if (type instanceof DataType.MapOf) {
      // The struct of each key and value, which is never null.
      body.addNode(end, 0);
      body.startBuffer();
      body.endBuffer();
    }
    for (int i = 0; i < children.size(); i++) {
      children.get(i).encode(list.children().get(i), end);
    }
  }

  private void encodeStrings(Entries.Strings strings, boolean isInOrder, int[] found, int length) {
    long total = writeOffsets(strings.values().offsets(), found, length, body.startBuffer());
    body.endBuffer();
    if (total > Limits.RANGE_BYTES * 2) {
      throw Failures.badData(
          "column " + Words.quote(name),
          "a batch has more than 1 GiB of it",
          "Leave it out with --select");
    }
    ByteBuilder out = body.startBuffer();
    if (isInOrder && strings.nulls() == null) {
      out.write(strings.values().bytes(), 0, (int) total);
    } else {
      out.setSize(gather(strings.values(), found, length, out.reserve((int) total), out.size()));
    }
    body.endBuffer();
  }

  private static long writeOffsets(int[] offsets, int[] found, int length, ByteBuilder out) {
    out.writeInt(0);
    byte[] bytes = out.reserve(Integer.BYTES * length);
    int at = out.size();
    long end = 0;
    for (int i = 0; i < length; i++, at += Integer.BYTES) {
      // A null's entry is -1, which makes both of these the first offset.
      end += offsets[found[i] + 1] - offsets[Math.max(0, found[i])];
      Swar.putInt(bytes, at, (int) end);
    }
    out.setSize(at);
    return end;
  }

  private static int gather(ByteStrings strings, int[] found, int length, byte[] out, int from) {
    byte[] text = strings.bytes();
    int[] offsets = strings.offsets();
    int at = from;
    for (int i = 0; i < length; i++) {
      int start = offsets[Math.max(0, found[i])];
      int size = offsets[found[i] + 1] - start;
      Swar.copy(text, start, out, at, size);
      at += size;
    }
    return at;
  }

  private void encodeNumbers(long[] values, int[] found, int length) {
    ByteBuilder out = body.startBuffer();
    if (type == Scalar.BOOL) {
      writeBits(found, length, values, out);
    } else if (type instanceof DataType.Decimal) {
      writeDecimals(values, found, length, out);
    } else if (type == Scalar.FLOAT32) {
      for (int i = 0; i < length; i++) {
        out.writeInt(
            found[i] == Seeker.NULL
                ? 0
                : Float.floatToRawIntBits((float) Double.longBitsToDouble(values[found[i]])));
      }
    } else {
      writeLowBytes(values.length == 0 ? new long[1] : values, found, length, widthOf(type), out);
    }
    body.endBuffer();
  }

  /// A null is masked to zero, as a branch on it would be mispredicted.
  private static void writeLowBytes(
      long[] values, int[] found, int length, int width, ByteBuilder out) {
    byte[] bytes = out.reserve(width * length);
    int at = out.size();
    for (int i = 0; i < length; i++, at += width) {
      int isValid = ~found[i] >> 31;
      Swar.putWord(bytes, at, values[found[i] & isValid] & isValid);
    }
    out.setSize(at);
  }

  private static void writeDecimals(long[] halves, int[] found, int length, ByteBuilder out) {
    byte[] bytes = out.reserve(2 * Long.BYTES * length);
    int at = out.size();
    for (int i = 0; i < length; i++, at += 2 * Long.BYTES) {
      Swar.putWord(bytes, at, found[i] == Seeker.NULL ? 0 : halves[2 * found[i] + 1]);
      Swar.putWord(bytes, at + Long.BYTES, found[i] == Seeker.NULL ? 0 : halves[2 * found[i]]);
    }
    out.setSize(at);
  }
}
