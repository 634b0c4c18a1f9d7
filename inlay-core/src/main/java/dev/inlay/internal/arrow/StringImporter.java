package dev.inlay.internal.arrow;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.DataType.Scalar;
import dev.inlay.internal.batch.Entries;
import dev.inlay.internal.batch.LeafId;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.bytes.ByteStrings;
import dev.inlay.internal.bytes.Utf8;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.StrictJson;
import dev.inlay.internal.common.Words;
import org.jspecify.annotations.Nullable;

/// Imports text and bytes, and the types that Inlay holds as text.
final class StringImporter extends Importer {
  /// Gives the bytes of the element at an index of an array.
  interface Speller {
    void spell(ArrowData array, int index, ByteStrings out);
  }

  private final LeafId id;
  private final String path;
  private final @Nullable Speller speller;
  private final boolean checksText;
  private final Offsets offsets;
  private final ByteStrings values = new ByteStrings();
  private final ByteStrings spelled = new ByteStrings();
  private byte[] loaded = {};

  /// @param speller null where the array has offsets of `offsetBytes` each, and then its strings
  /// @param checksText whether the array's maker may have put in what is not UTF-8
  StringImporter(
      LeafId id, String path, @Nullable Speller speller, int offsetBytes, boolean checksText) {
    super(id.type());
    this.path = path;
    this.id = id;
    this.speller = speller;
    this.offsets = new Offsets(offsetBytes);
    this.checksText = checksText && type != Scalar.BINARY;
  }

  @Override
  void loadValues(ArrowData array) {
    if (speller == null) {
      offsets.load(array);
      loaded = array.copy(1, offsets.base, offsets.total, loaded);
      return;
    }
    spelled.restart();
    for (int i = 0; i < array.size(); i++) {
      if (isNull(i)) {
        spelled.add("");
      } else {
        speller.spell(array, i, spelled);
      }
    }
  }

  @Override
  void appendValues(int from, int to, int firstSlot) {
    byte[] bytes = speller == null ? loaded : spelled.bytes();
    int[] starts = speller == null ? offsets.starts : spelled.offsets();
    if (checksText && !Utf8.areValid(bytes, starts, from, to)) {
      throw Failures.notUtf8(path);
    }
    for (int i = from; type == Scalar.JSON && i < to; i++) {
      if (!StrictJson.isValid(bytes, starts[i], starts[i + 1])) {
        throw Importers.refusal(
            path,
            Words.quote(new String(bytes, starts[i], starts[i + 1] - starts[i], UTF_8))
                + " is not strictly JSON");
      }
    }
    values.addAll(bytes, starts, from, to);
  }

  @Override
  Vector vector() {
    return new Vector.Leaf(id, present, new Entries.Strings(values, null), null, false);
  }

  @Override
  long bytesOf(ArrowData array) {
    return speller != null || array.length() == 0
        ? super.bytesOf(array)
        : Integer.BYTES * array.length() + array.integer(0, array.length(), Integer.BYTES);
  }

  @Override
  void clear() {
    super.clear();
    values.clear();
  }
}
