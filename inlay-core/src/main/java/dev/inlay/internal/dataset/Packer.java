package dev.inlay.internal.dataset;

import dev.inlay.DataType;
import dev.inlay.internal.batch.Entries;
import dev.inlay.internal.batch.Presence;
import dev.inlay.internal.batch.Seeker;
import dev.inlay.internal.batch.SlotIndex;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.ByteStrings;
import dev.inlay.internal.bytes.Capacity;
import dev.inlay.internal.bytes.Swar;
import java.util.ArrayList;
import java.util.List;

/// Writes chosen slots of a vector as bytes, which [Unpacker] reads.
///
/// Each slot has a tag, which is 0 for null. A number's is one more than the low bytes that follow
/// it, and a string's one more than its length; a list's is followed by its length. The children of
/// all the slots come after the last.
final class Packer {
  /// The tag of a string whose length follows as an int.
  static final int LONG_STRING = 0xff;

  private final SlotIndex index = new SlotIndex();
  private final List<Packer> children = new ArrayList<>();
  private Vector vector = new Vector.Struct(new Presence(), List.of());
  private int[] found = {};
  private int[] childSlots = {};

  /// Sets the vector that is packed from now on.
  void load(Vector loaded, int slots) {
    vector = loaded;
    found = index.of(loaded, slots);
    loadChildren(loaded.children(), loaded.childSlots());
  }

  private void loadChildren(List<Vector> vectors, int slots) {
    childSlots = childSlots.length < slots ? new int[Capacity.toHold(slots)] : childSlots;
    for (int i = 0; i < vectors.size(); i++) {
      if (i == children.size()) {
        children.add(new Packer());
      }
      children.get(i).load(vectors.get(i), slots);
    }
  }

  void pack(int[] slots, int from, int to, ByteBuilder out) {
    if (!(vector instanceof Vector.Leaf leaf)) {
      int count = packContainers(slots, from, to, out);
      for (Packer child : children) {
        child.pack(childSlots, 0, count, out);
      }
    } else if (leaf.entries() instanceof Entries.Strings strings) {
      packStrings(strings.values(), slots, from, to, out);
    } else if (leaf.id().type() instanceof DataType.Decimal) {
      packDecimals(((Entries.Numbers) leaf.entries()).values(), slots, from, to, out);
    } else {
      long[] values = ((Entries.Numbers) leaf.entries()).values();
      packNumbers(values.length == 0 ? new long[1] : values, slots, from, to, out);
    }
  }

  /// Returns how many slots of the children these have.
  private int packContainers(int[] slots, int from, int to, ByteBuilder out) {
    int count = 0;
    for (int i = from; i < to; i++) {
      int ordinal = found[slots[i]];
      if (ordinal == Seeker.NULL) {
        out.write(0);
      } else if (vector instanceof Vector.Repeated list) {
        int start = list.ends().startOf(ordinal);
        int end = list.ends().get(ordinal);
        out.setSize(putNumber(end - start, out.reserve(Long.BYTES), out.size()));
        for (int item = start; item < end; item++) {
          childSlots[count++] = item;
        }
      } else {
        out.write(1);
        childSlots[count++] = ordinal;
      }
    }
    return count;
  }

  /// A null's tag is masked to zero, as a branch on it would be mispredicted.
  private void packNumbers(long[] values, int[] slots, int from, int to, ByteBuilder out) {
    byte[] bytes = out.reserve((1 + Long.BYTES) * (to - from));
    int[] entries = found;
    int at = out.size();
    for (int i = from; i < to; i++) {
      int entry = entries[slots[i]];
      int isValid = ~entry >> 31;
      int end = putNumber(values[entry & isValid] & isValid, bytes, at);
      bytes[at] &= (byte) isValid;
      at = end;
    }
    out.setSize(at);
  }

  private void packDecimals(long[] halves, int[] slots, int from, int to, ByteBuilder out) {
    for (int i = from; i < to; i++) {
      int entry = found[slots[i]];
      if (entry == Seeker.NULL) {
        out.write(0);
      } else {
        byte[] bytes = out.reserve(Long.BYTES);
        out.setSize(
            putNumber(
                halves[2 * entry + 1], bytes, putNumber(halves[2 * entry], bytes, out.size())));
      }
    }
  }

  private static int putNumber(long value, byte[] bytes, int at) {
    int tag = 1 + Long.BYTES - (Long.numberOfLeadingZeros(value) >>> 3);
    bytes[at] = (byte) tag;
    Swar.putWord(bytes, at + 1, value);
    return at + tag;
  }

  private void packStrings(ByteStrings strings, int[] slots, int from, int to, ByteBuilder out) {
    byte[] text = strings.bytes();
    int[] offsets = strings.offsets();
    byte[] bytes = out.reserve(to - from);
    int at = out.size();
    for (int i = from; i < to; i++) {
      int entry = found[slots[i]];
      if (entry == Seeker.NULL) {
        bytes[at++] = 0;
        continue;
      }
      int length = offsets[entry + 1] - offsets[entry];
      // There is always room for the tags of the slots that are left.
      int needed = length + Integer.BYTES + to - i;
      if (needed > bytes.length - Swar.PADDING - at) {
        out.setSize(at);
        bytes = out.reserve(needed);
      }
      bytes[at++] = (byte) Math.min(length + 1, LONG_STRING);
      if (length + 1 >= LONG_STRING) {
        Swar.putInt(bytes, at, length);
        at += Integer.BYTES;
      }
      Swar.copy(text, offsets[entry], bytes, at, length);
      at += length;
    }
    out.setSize(at);
  }
}
