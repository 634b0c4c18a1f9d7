package dev.inlay.internal.dataset;

import dev.inlay.DataType;
import dev.inlay.internal.batch.Types;
import dev.inlay.internal.batch.VectorBuilder;
import dev.inlay.internal.bytes.Swar;

/// Reads what [Packer] wrote. Methods take a position in a padded array, and return the one after.
final class Unpacker {
  private Unpacker() {}

  /// Adds the rows of a block, which has their number and then each column.
  static void addBlock(byte[] block, VectorBuilder table) {
    int rows = rowsOf(block);
    table.addStructs(rows);
    unpackChildren(block, Integer.BYTES, rows, table);
  }

  static int rowsOf(byte[] block) {
    return (int) Swar.word(block, 0);
  }

  private static int unpackChildren(byte[] bytes, int from, int slots, VectorBuilder parent) {
    int at = from;
    for (int i = 0; i < parent.childCount(); i++) {
      VectorBuilder child = parent.child(i);
      if (Types.isNested(child.type())) {
        at = unpackContainers(bytes, at, slots, child);
      } else if (Types.isBytes(child.type())) {
        at = unpackStrings(bytes, at, slots, child);
      } else {
        at = unpackNumbers(bytes, at, slots, child);
      }
    }
    return at;
  }

  private static int unpackContainers(byte[] bytes, int from, int slots, VectorBuilder into) {
    int at = from;
    int childSlots = 0;
    for (int slot = 0; slot < slots; slot++, at += Math.max(1, bytes[at])) {
      if (bytes[at] == 0) {
        into.addNull();
      } else if (into.type() instanceof DataType.Struct) {
        into.addStruct();
        childSlots++;
      } else {
        into.addList((int) numberAt(bytes, at));
        childSlots += (int) numberAt(bytes, at);
      }
    }
    return unpackChildren(bytes, at, childSlots, into);
  }

  private static int unpackNumbers(byte[] bytes, int from, int slots, VectorBuilder into) {
    if (into.type() instanceof DataType.Decimal) {
      return unpackDecimals(bytes, from, slots, into);
    }
    int at = from;
    for (int slot = 0; slot < slots; ) {
      long[] numbers = into.reserveNumbers(slots - slot);
      int first = into.numberCount();
      int count = 0;
      for (; count < slots - slot && bytes[at] != 0; at += bytes[at]) {
        numbers[first + count++] = numberAt(bytes, at);
      }
      int nulls = countNulls(bytes, at, slots - slot - count);
      into.commitNumbers(count);
      into.addNulls(nulls);
      at += nulls;
      slot += count + nulls;
    }
    return at;
  }

  private static int countNulls(byte[] bytes, int at, int most) {
    int count = 0;
    while (count < most && Swar.word(bytes, at + count) == 0) {
      count += Long.BYTES;
    }
    return Math.min(most, count + Swar.firstMarked(Swar.word(bytes, at + count)));
  }

  private static int unpackDecimals(byte[] bytes, int from, int slots, VectorBuilder into) {
    int at = from;
    for (int slot = 0; slot < slots; slot++, at += Math.max(1, bytes[at])) {
      if (bytes[at] == 0) {
        into.addNull();
      } else {
        long high = numberAt(bytes, at);
        at += bytes[at];
        into.addDecimal(high, numberAt(bytes, at));
      }
    }
    return at;
  }

  private static long numberAt(byte[] bytes, int at) {
    // Two shifts, as one of 64 would be taken for none.
    int halfOfBits = 4 * (bytes[at] - 1);
    return Swar.word(bytes, at + 1) & ~(-1L << halfOfBits << halfOfBits);
  }

  private static int unpackStrings(byte[] bytes, int from, int slots, VectorBuilder into) {
    int at = from;
    for (int slot = 0; slot < slots; slot++) {
      int length = (bytes[at++] & 0xff) - 1;
      if (length + 1 == Packer.LONG_STRING) {
        length = (int) Swar.word(bytes, at);
        at += Integer.BYTES;
      }
      if (length < 0) {
        int more = countNulls(bytes, at, slots - slot - 1);
        into.addNulls(1 + more);
        slot += more;
        at += more;
      } else {
        into.addBytes(bytes, at, at + length);
        at += length;
      }
    }
    return at;
  }
}
