package dev.inlay.query.internal.duck;

import dev.inlay.Column;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.BatchSource;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.common.Notes;
import dev.inlay.query.internal.arrow.ArrowData;
import dev.inlay.query.internal.arrow.ArrowField;
import dev.inlay.query.internal.arrow.BatchBuilder;
import java.util.ArrayList;
import java.util.List;

/// Gathers the small chunks of a result into batches of a size.
public final class ResultBatches implements BatchSource {
  private final Result result;
  private final ArrowField schema;
  private final List<Column> columns;
  private final int mostRows;
  private final long mostBytes;

  /// The result's current chunk may have rows left for the next batch.
  private int chunkRows;

  private int chunkRowsTaken;

  /// @param rows the rows of each batch, or 0 to go by `bytes`
  /// @param notes takes the columns that get another name or type
  public ResultBatches(Result result, int rows, long bytes, Notes notes) {
    this.result = result;
    this.schema = ArrowField.take(result.exportSchema());
    this.columns = new BatchBuilder(schema, notes).columns();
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
    long skipped = (long) chunkRows - chunkRowsTaken;
    for (chunkRowsTaken = 0; (chunkRows = result.advance()) > 0; ) {
      skipped += chunkRows;
    }
    return skipped;
  }

  private record Piece(ArrowData array, int from, int to) {}

  private final class ChunkReader implements Reader {
    private final BatchBuilder builder = new BatchBuilder(schema, new Notes());
    private final List<ArrowData> arrays = new ArrayList<>();
    private final List<Piece> claimed = new ArrayList<>();

    @Override
    public boolean claim() {
      long bytes = 0;
      for (int rows = 0; rows < mostRows && bytes < mostBytes && hasRows(); ) {
        if (arrays.size() == claimed.size()) {
          arrays.add(result.newArray());
        }
        ArrowData array = arrays.get(claimed.size());
        result.export(array);
        int count = Math.min(chunkRows - chunkRowsTaken, mostRows - rows);
        claimed.add(new Piece(array, chunkRowsTaken, chunkRowsTaken + count));
        chunkRowsTaken += count;
        rows += count;
        bytes += builder.bytesOf(array);
      }
      return !claimed.isEmpty();
    }

    private boolean hasRows() {
      if (chunkRowsTaken == chunkRows) {
        chunkRowsTaken = 0;
        chunkRows = result.advance();
      }
      return chunkRows > 0;
    }

    @Override
    public Batch read() {
      builder.clear();
      for (Piece piece : claimed) {
        builder.add(piece.array, piece.from, piece.to);
        piece.array.release();
      }
      claimed.clear();
      return builder.build();
    }

    @Override
    public void close() {
      for (Piece piece : claimed) {
        piece.array.release();
      }
      claimed.clear();
    }
  }
}
