package dev.inlay.internal.parquet;

import dev.inlay.Compression;
import dev.inlay.DataType;
import dev.inlay.internal.batch.LeafId;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.bytes.ByteBuilder;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Encodes the columns of one row group into memory. One per worker, reused for each group.
public final class RowGroupEncoder implements AutoCloseable {
  private final ChunkEncoder encoder;
  private final ByteBuilder bytes = new ByteBuilder();
  private final Map<LeafId, Encoded> chunks = new LinkedHashMap<>();
  private final LevelArrays arrays = new LevelArrays();
  private int rows;

  record Encoded(Chunk chunk, int offset) {}

  public RowGroupEncoder(Compression compression) {
    this.encoder = new ChunkEncoder(compression);
  }

  public void start(int rows) {
    this.rows = rows;
    bytes.setSize(0);
    chunks.clear();
  }

  /// Encodes the leaves of a column, but for those that the file has already.
  public void add(Vector column, Set<LeafId> except) {
    try {
      add(column, Levels.ofRows(rows), except);
    } catch (IOException e) {
      throw new UncheckedIOException("encoding into memory cannot fail", e);
    }
  }

  private void add(Vector vector, Levels parent, Set<LeafId> except) throws IOException {
    if (vector instanceof Vector.Struct struct) {
      addAll(struct.fields(), parent.optional(struct.present(), arrays), except);
    } else if (vector instanceof Vector.Repeated list) {
      addAll(
          list.children(),
          parent.optional(list.present(), arrays).repeated(list.ends(), arrays),
          except);
    } else if (vector instanceof Vector.Leaf leaf && !except.contains(leaf.id())) {
      int offset = bytes.size();
      LeafData data = LeafData.of(leaf, levelsOf(leaf, parent), arrays);

      Chunk chunk = encoder.encode(data, leaf.id().type() != DataType.Scalar.BOOL, bytes);
      chunks.put(leaf.id(), new Encoded(chunk, offset));
    }
  }

  private Levels levelsOf(Vector.Leaf leaf, Levels parent) {
    if (parent.maxDefinition() == 0 && leaf.entries().nulls() == null) {
      return Levels.ofColumn(rows, leaf.present());
    }
    return leaf.required() ? parent : parent.optional(leaf.present(), arrays);
  }

  private void addAll(List<Vector> children, Levels levels, Set<LeafId> except) throws IOException {
    for (Vector child : children) {
      add(child, levels, except);
    }
  }

  /// Returns the size of each leaf that has been added.
  public List<Integer> leafSizes() {
    return chunks.values().stream().map(encoded -> encoded.chunk.size()).toList();
  }

  int rows() {
    return rows;
  }

  ByteBuilder bytes() {
    return bytes;
  }

  Map<LeafId, Encoded> chunks() {
    return chunks;
  }

  @Override
  public void close() {
    encoder.close();
  }
}
