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
    for (int row = 0; row < rows; row++) {
      table.addStruct();
    }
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
    boolean isDecimal = into.type() instanceof DataType.Decimal;
    int at = from;
    for (int slot = 0; slot < slots; slot++, at += Math.max(1, bytes[at])) {
      if (bytes[at] == 0) {
        into.addNull();
      } else if (isDecimal) {
        long high = numberAt(bytes, at);
        at += bytes[at];
        into.addDecimal(high, numberAt(bytes, at));
      } else {
        into.addNumber(numberAt(bytes, at));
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
        into.addNull();
      } else {
        into.addBytes(bytes, at, at + length);
        at += length;
      }
    }
    return at;
  }
}
