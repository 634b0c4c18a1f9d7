package dev.inlay.internal.arrow;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.batch.Copier;
import dev.inlay.internal.batch.LeafId;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.batch.VectorBuilder;
import dev.inlay.internal.bytes.Swar;
import java.util.List;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Imports indexes into a dictionary of any type, as the values that they stand for.
final class CodedImporter extends Importer {
  private final Importer dictionary;
  private final int width;
  private final boolean isUnsigned;
  private final VectorBuilder values;
  private List<ArrowData> pieces = List.of();
  private @Nullable Copier entries;
  private byte[] indexes = {};

  /// @param width the bytes of an index
  CodedImporter(LeafId id, Importer dictionary, int width, boolean isUnsigned) {
    super(dictionary.type);
    this.dictionary = dictionary;
    this.width = width;
    this.isUnsigned = isUnsigned;
    this.values = VectorBuilder.of(id);
  }

  @Override
  @SuppressWarnings(
      "ReferenceEquality") // Batches share the very list until their dictionary changes.
  void loadValues(ArrowData array) {
    indexes = array.copy(0, width * array.offset(), width * array.length(), indexes);
    if (entries == null || array.dictionary() != pieces) {
      pieces = array.dictionary();
      dictionary.clear();
      for (ArrowData piece : pieces) {
        dictionary.load(piece);
        dictionary.append(0, piece.size());
      }
      entries = new Copier(dictionary.vector(), dictionary.slots(), values);
    }
  }

  @Override
  void appendValues(int from, int to, int firstSlot) {
    padTo(firstSlot);
    int unused = Long.SIZE - Byte.SIZE * width;
    for (int i = from; i < to; i++) {
      long raised = Swar.word(indexes, width * i) << unused;
      requireNonNull(entries)
          .copy(
              (int)
                  Objects.checkIndex(
                      isUnsigned ? raised >>> unused : raised >> unused, dictionary.slots()));
    }
  }

  private void padTo(int slots) {
    while (values.slots() < slots) {
      values.addNull();
    }
  }

  @Override
  Vector vector() {
    return values.vector();
  }

  @Override
  void clear() {
    super.clear();
    values.clear();
  }
}
