package dev.inlay.query.internal.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.DataType;
import dev.inlay.internal.batch.Entries;
import dev.inlay.internal.batch.LeafId;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.bytes.ByteStrings;
import dev.inlay.internal.common.Words;
import dev.inlay.query.internal.common.Memory;
import org.jspecify.annotations.Nullable;

/// Imports text and bytes, and the types that Inlay holds as text.
final class StringImporter extends Importer {
  /// Spells the element at an index of an array.
  interface Speller {
    String spell(ArrowData array, int index);
  }

  private static final int USUAL_SPELLING_BYTES = 32;

  private final LeafId id;
  private final String path;
  private final @Nullable Speller speller;
  private final ByteStrings values = new ByteStrings();
  private byte[] bytes = {};
  private int[] offsets = {};

  /// @param speller null where the array holds strings
  StringImporter(LeafId id, String path, @Nullable Speller speller) {
    super(id.type());
    this.path = path;
    this.id = id;
    this.speller = speller;
  }

  @Override
  void loadValues(ArrowData array) {
    if (speller == null) {
      offsets = array.offsets(offsets);
      bytes = Memory.bytes(array.buffer(2), offsets[array.length()], bytes);
      return;
    }
    ByteStrings spelled = new ByteStrings();
    for (int i = 0; i < array.length(); i++) {
      spelled.add(isNull(i) ? "" : speller.spell(array, i));
    }
    bytes = spelled.bytes();
    offsets = spelled.offsets();
  }

  @Override
  void appendValues(int from, int to) {
    for (int i = from; type == DataType.Scalar.JSON && i < to; i++) {
      if (!StrictJson.isValid(bytes, offsets[i], offsets[i + 1])) {
        throw Importers.refusal(
            path,
            Words.quote(new String(bytes, offsets[i], offsets[i + 1] - offsets[i], UTF_8))
                + " is not strictly JSON");
      }
    }
    values.addAll(bytes, offsets, from, to);
  }

  @Override
  Vector vector() {
    return new Vector.Leaf(id, present, new Entries.Strings(values, null), null, false);
  }

  @Override
  long bytesOf(ArrowData array) {
    int length = array.length();
    return speller != null || length == 0
        ? (long) USUAL_SPELLING_BYTES * length
        : (long) Integer.BYTES * length + Memory.int32(array.buffer(1), length);
  }

  @Override
  void clear() {
    super.clear();
    values.clear();
  }
}
