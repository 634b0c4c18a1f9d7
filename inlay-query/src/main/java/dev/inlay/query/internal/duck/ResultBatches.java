package dev.inlay.query.internal.duck;

import static java.util.Objects.requireNonNull;

import dev.inlay.Column;
import dev.inlay.internal.arrow.ArrowField;
import dev.inlay.internal.arrow.BatchBuilder;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.BatchSource;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.common.Notes;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Gathers the small chunks of a result into batches of a size.
public final class ResultBatches implements BatchSource, AutoCloseable {
  /// Only a chunk's Arrow form tells its size. Converting holds up the other workers, so it is done
  /// in turn for just one chunk in this many, and for the rest side by side.
  private static final int CHUNKS_PER_MEASURE = 16;

  /// A chunk has the memory of a full one however few its rows, so a sparse one is not held.
  private static final int FULL_CHUNK_ROWS = 1024;

  private static final int SMALLEST_COLUMN_BYTES = 512;

  private final Result result;
  private final ArrowField schema;
  private final List<Column> columns;
  private final int mostRows;
  private final long mostBytes;

  /// A chunk with rows left for the next batch.
  private @Nullable Chunk open;

  private int openRowsTaken;
  private long chunksTaken;
  private double bytesPerRow;

  /// @param rows the rows of each batch, or 0 to go by `bytes`
  /// @param notes takes the columns that get another name or type
  public ResultBatches(Result result, int rows, long bytes, Notes notes) {
    this.result = result;
    this.schema = result.exactSchema();
    this.columns = new BatchBuilder(schema, true, notes).columns();
    this.mostRows = rows > 0 ? rows : Integer.MAX_VALUE;
    this.mostBytes = rows > 0 ? Limits.RANGE_BYTES : bytes;
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  @Override
  public Reader newReader() {
    return new ChunkReader();
  }

  /// Runs the query to its end, and returns how many rows no batch has had.
  public long skipRest() {
    long skipped = 0;
    for (Chunk chunk = current(); chunk != null; chunk = current()) {
      skipped += chunk.rows() - openRowsTaken;
      dropOpenChunk();
    }
    return skipped;
  }

  private @Nullable Chunk current() {
    if (open == null) {
      open = result.next();
      openRowsTaken = 0;
    }
    return open;
  }

  @Override
  public void close() {
    dropOpenChunk();
  }

  private void dropOpenChunk() {
    try (Chunk _ = open) {
      open = null;
    }
  }

  /// Some rows, in an array or still to be put there.
  private record Piece(CArray array, @Nullable Chunk unexported, int from, int to) {

    void discard() {
      try (Chunk _ = unexported) {
        array.release();
      }
    }
  }

  private final class ChunkReader implements Reader {
    private final BatchBuilder builder = new BatchBuilder(schema, true, new Notes());
    private final List<CArray> arrays = new ArrayList<>();
    private final Deque<Piece> claimed = new ArrayDeque<>();

    @Override
    public boolean claim() {
      double bytes = 0;
      for (int rows = 0; rows < mostRows && bytes < mostBytes && current() != null; ) {
        int count = take(requireNonNull(open), mostRows - rows);
        rows += count;
        bytes += Math.max(count * bytesPerRow, (double) SMALLEST_COLUMN_BYTES * columns.size());
      }
      return !claimed.isEmpty();
    }

    /// Returns how many rows were taken.
    private int take(Chunk chunk, int most) {
      if (arrays.size() == claimed.size()) {
        arrays.add(result.newArray());
      }
      CArray array = arrays.get(claimed.size());
      int from = openRowsTaken;
      openRowsTaken += Math.min(chunk.rows() - from, most);
      boolean isUsedUp = openRowsTaken == chunk.rows();
      boolean exportsNow =
          !isUsedUp || chunk.rows() < FULL_CHUNK_ROWS || chunksTaken++ % CHUNKS_PER_MEASURE == 0;
      if (exportsNow) {
        chunk.export(array);
        bytesPerRow = (double) builder.bytesOf(array.data()) / chunk.rows();
      }
      claimed.add(new Piece(array, exportsNow ? null : chunk, from, openRowsTaken));
      if (isUsedUp) {
        open = null;
      }
      if (isUsedUp && exportsNow) {
        chunk.close();
      }

      return openRowsTaken - from;
    }

    @Override
    public Batch read() {
      builder.clear();
      while (!claimed.isEmpty()) {
        Piece piece = claimed.getFirst();
        if (piece.unexported != null) {
          piece.unexported.export(piece.array);
        }
        builder.add(piece.array.data().slice(piece.from, piece.to));
        claimed.removeFirst().discard();
      }
      return builder.build();
    }

    @Override
    public void close() {
      while (!claimed.isEmpty()) {
        claimed.removeFirst().discard();
      }
    }
  }
}
