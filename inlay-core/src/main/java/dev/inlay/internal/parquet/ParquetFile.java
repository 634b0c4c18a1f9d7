package dev.inlay.internal.parquet;

import static java.util.Objects.requireNonNull;

import dev.inlay.Column;
import dev.inlay.Compression;
import dev.inlay.internal.batch.LeafId;
import dev.inlay.internal.io.Output;
import dev.inlay.internal.io.ScratchFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.Iterator;
import java.util.List;
import java.util.Map;

/// A Parquet file that is being written. Its schema is not needed until it is finished, and its row
/// groups may have different leaves until then.
public final class ParquetFile {
  static final byte[] MAGIC = {'P', 'A', 'R', '1'};

  private final ScratchFile draft;
  private final Compression compression;
  private final ChunkLog log;
  private final List<Group> groups = new ArrayList<>();

  record Group(long offset, int rows, List<LeafId> leaves, boolean hasSeveralPages) {}

  public ParquetFile(Output output, Compression compression) {
    this.draft = output.newDraft();
    this.log = new ChunkLog(output.newScratch());
    this.compression = compression;
    draft.write(MAGIC, 0, MAGIC.length);
  }

  public Compression compression() {
    return compression;
  }

  public int groupCount() {
    return groups.size();
  }

  public List<LeafId> leavesOf(int group) {
    return groups.get(group).leaves;
  }

  /// Gives a row group the next place in the file, and returns its offset for [#write].
  public long place(RowGroupEncoder encoded) {
    List<Chunk> chunks = new ArrayList<>();
    for (RowGroupEncoder.Encoded chunk : encoded.chunks().values()) {
      chunks.add(chunk.chunk());
    }
    addGroup(draft.size(), encoded.rows(), List.copyOf(encoded.chunks().keySet()), chunks);
    draft.syncInBackground();
    return draft.reserve(encoded.bytes().size());
  }

  /// Writes a row group that has its place. Any number of threads may do this at once.
  public void write(RowGroupEncoder encoded, long offset) {
    draft.writeAt(offset, encoded.bytes().bytes(), 0, encoded.bytes().size());
  }

  /// Appends a row group with these leaves, copying from another file those that were not encoded.
  public void append(List<LeafId> leaves, RowGroupEncoder encoded, ParquetFile earlier, int group) {
    Map<LeafId, Stored> stored = earlier.storedChunks(group);
    long offset = draft.size();
    List<Chunk> chunks = new ArrayList<>();
    for (LeafId leaf : leaves) {
      RowGroupEncoder.Encoded fresh = encoded.chunks().get(leaf);
      if (fresh != null) {
        chunks.add(fresh.chunk());
        draft.write(encoded.bytes().bytes(), fresh.offset(), fresh.chunk().size());
      } else {
        Stored kept = requireNonNull(stored.get(leaf));
        chunks.add(kept.chunk);
        draft.copyFrom(earlier.draft, kept.offset, kept.chunk.size());
      }
    }
    addGroup(offset, encoded.rows(), leaves, chunks);
    draft.syncInBackground();
  }

  private record Stored(Chunk chunk, long offset) {}

  private Map<LeafId, Stored> storedChunks(int group) {
    Map<LeafId, Stored> stored = new HashMap<>();
    long offset = groups.get(group).offset;
    Iterator<LeafId> leaves = leavesOf(group).iterator();
    for (Chunk chunk : log.get(group)) {
      stored.put(leaves.next(), new Stored(chunk, offset));
      offset += chunk.size();
    }
    return stored;
  }

  private void addGroup(long offset, int rows, List<LeafId> leaves, List<Chunk> chunks) {
    // Groups share one list for as long as the schema stands.
    boolean same = !groups.isEmpty() && groups.getLast().leaves.equals(leaves);
    boolean hasSeveralPages = false;
    for (Chunk chunk : chunks) {
      hasSeveralPages |= chunk.pages().size() > 1;
    }
    groups.add(new Group(offset, rows, same ? groups.getLast().leaves : leaves, hasSeveralPages));
    try {
      log.add(chunks);
    } catch (IOException e) {
      throw new UncheckedIOException("encoding into memory cannot fail", e);
    }
  }

  /// Keeps only the first row groups.
  public void truncate(int groupCount) {
    if (groupCount < groups.size()) {
      draft.truncate(groups.get(groupCount).offset);
      groups.subList(groupCount, groups.size()).clear();
      log.truncate(groupCount);
    }
  }

  /// Writes the indexes and the footer, and returns the finished draft. Every row group must by now
  /// have exactly the leaves of these columns.
  public ScratchFile finish(List<Column> columns, Map<String, String> metadata) {
    try {
      new Footer(new ParquetSchema(columns), groups, log, compression).write(draft, metadata);
    } catch (IOException e) {
      throw new UncheckedIOException("a draft reports its own failures", e);
    }
    return draft;
  }
}
