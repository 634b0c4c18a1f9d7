package dev.inlay.query.internal.duck;

import dev.inlay.internal.arrow.ArrowField;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// Reads `ArrowSchema` structs in native memory.
final class CSchema {
  static final int STRUCT_BYTES = 72;
  static final int FORMAT = 0;
  static final int NAME = 1;
  static final int METADATA = 2;
  static final int FLAGS = 3;
  static final int CHILD_COUNT = 4;
  static final int CHILDREN = 5;
  static final int DICTIONARY = 6;
  static final int RELEASE = 7;

  private CSchema() {}

  /// Copies the struct at an address, and releases it.
  static ArrowField take(long schema) {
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
    long dictionary = Memory.word(schema, DICTIONARY);
    return new ArrowField(
        Memory.string(Memory.word(schema, NAME)),
        Memory.string(Memory.word(schema, FORMAT)),
        ArrowField.extensionIn(metadataAt(Memory.word(schema, METADATA))),
        dictionary == 0 ? null : read(dictionary),
        children);
  }

  /// Metadata is a count of pairs, and then each key and value after its length.
  private static Map<String, String> metadataAt(long address) {
    Map<String, String> metadata = new HashMap<>();
    long at = address + Integer.BYTES;
    for (int pair = 0; address != 0 && pair < Memory.int32(address); pair++) {
      long value = at + Integer.BYTES + Memory.int32(at);
      metadata.put(
          Memory.string(at + Integer.BYTES, Memory.int32(at)),
          Memory.string(value + Integer.BYTES, Memory.int32(value)));
      at = value + Integer.BYTES + Memory.int32(value);
    }
    return metadata;
  }
}
