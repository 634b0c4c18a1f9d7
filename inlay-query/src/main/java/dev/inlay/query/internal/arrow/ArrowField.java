package dev.inlay.query.internal.arrow;

import dev.inlay.query.internal.common.Json;
import dev.inlay.query.internal.common.Memory;
import java.util.ArrayList;
import java.util.List;

/// A copy of an `ArrowSchema` struct.
///
/// @param format the type, as the C data interface spells it
/// @param extension the name of an extension type, or for an opaque one its maker's; often empty
/// @param isCoded whether the values are indexes into a dictionary of text
public record ArrowField(
    String name, String format, String extension, boolean isCoded, List<ArrowField> children) {
  public static final int STRUCT_BYTES = 72;

  private static final int FORMAT = 0;
  private static final int NAME = 1;
  private static final int METADATA = 2;
  private static final int CHILD_COUNT = 4;
  private static final int CHILDREN = 5;
  private static final int DICTIONARY = 6;
  private static final int RELEASE = 7;

  /// Copies the struct at an address, and releases it.
  public static ArrowField take(long schema) {
    try {
      return read(schema);
    } finally {
      Memory.call(Memory.word(schema, RELEASE), schema);
    }
  }

  private static ArrowField read(long schema) {
    List<ArrowField> children = new ArrayList<>();
    for (int i = 0; i < Memory.word(schema, CHILD_COUNT); i++) {
      children.add(read(Memory.word(Memory.word(schema, CHILDREN), i)));
    }
    return new ArrowField(
        Memory.string(Memory.word(schema, NAME)),
        Memory.string(Memory.word(schema, FORMAT)),
        extensionIn(Memory.word(schema, METADATA)),
        Memory.word(schema, DICTIONARY) != 0,
        children);
  }

  /// Metadata is a count of pairs, and then each key and value after its length.
  private static String extensionIn(long metadata) {
    List<String> texts = new ArrayList<>();
    long at = metadata + Integer.BYTES;
    while (metadata != 0 && texts.size() < 2 * Memory.int32(metadata, 0)) {
      int length = Memory.int32(at, 0);
      texts.add(Memory.string(at + Integer.BYTES, length));
      at += Integer.BYTES + length;
    }
    int key = texts.indexOf("ARROW:extension:name");
    String name = key < 0 ? "" : texts.get(key + 1);
    return name.equals("arrow.opaque")
        ? Json.parse(texts.get(texts.indexOf("ARROW:extension:metadata") + 1)).text("type_name")
        : name;
  }
}
