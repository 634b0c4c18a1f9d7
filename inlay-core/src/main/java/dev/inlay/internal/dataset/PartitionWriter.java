package dev.inlay.internal.dataset;

import dev.inlay.Column;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.batch.VectorBuilder;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.io.AtomicFolder;
import dev.inlay.internal.io.Chains;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Writes the files of one partition after another, from the rows that wait. One per thread.
final class PartitionWriter implements AutoCloseable {
  /// The most that a value takes in a builder beyond what it takes packed.
  private static final int UNPACKED_BYTES = 4;

  private final AtomicFolder output;
  private final FileKind kind;
  private final List<Column> columns;
  private final Map<String, String> metadata;
  private final Chains waiting;
  private final VectorBuilder rows;
  private final ByteBuilder block = new ByteBuilder();
  private Sink.@Nullable Encoder encoder;

  PartitionWriter(
      AtomicFolder output,
      FileKind kind,
      List<Column> columns,
      Map<String, String> metadata,
      Chains waiting) {
    this.output = output;
    this.kind = kind;
    this.columns = columns;
    this.metadata = metadata;
    this.waiting = waiting;
    this.rows = VectorBuilder.ofTable(columns);
  }

  /// Returns the size of the partition's files.
  long write(int chain, Path folder, Set<Notes.Finding> findings) {
    Deque<Chains.Block> blocks = new ArrayDeque<>(waiting.blocksOf(chain));
    Notes notes = new Notes();
    long bytes = 0;
    int files = 0;
    do {
      try (AtomicFolder.Member file =
              output.newMember(folder.resolve(HiveNames.part(files++, kind.ending())));
          Sink sink = kind.opener().open(file, columns, metadata)) {
        encoder = encoder == null ? sink.newEncoder() : sink.newEncoder(encoder);
        fill(file, encoder, blocks);
        bytes += sink.finish(notes);
      }
    } while (!blocks.isEmpty());
    findings.addAll(notes.findings());
    return bytes;
  }

  /// A batch's size is known only once it is written, so the file ends where one twice the largest
  /// so far, and its footer, might not fit.
  private void fill(AtomicFolder.Member file, Sink.Encoder into, Deque<Chains.Block> blocks) {
    long largest = 0;
    for (boolean isFirst = true;
        !blocks.isEmpty() && (isFirst || file.size() + 2 * largest <= kind.mostBytes());
        isFirst = false) {
      long before = file.size();
      into.encode(nextBatch(blocks), isFirst);
      into.append();
      largest = Math.max(largest, file.size() - before);
    }
  }

  private Batch nextBatch(Deque<Chains.Block> blocks) {
    rows.clear();
    for (long bytes = 0;
        !blocks.isEmpty()
            && (bytes == 0 || bytes + blocks.getFirst().length() <= kind.batchBytes()); ) {
      waiting.read(blocks.removeFirst(), block);
      Unpacker.addBlock(block.bytes(), rows);
      bytes +=
          block.size() + (long) UNPACKED_BYTES * columns.size() * Unpacker.rowsOf(block.bytes());
    }
    return rows.batch();
  }

  @Override
  public void close() {
    if (encoder != null) {
      encoder.close();
    }
  }
}
