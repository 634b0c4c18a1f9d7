package dev.inlay.formats.internal.arrow;

import dev.inlay.Column;
import dev.inlay.internal.arrow.ArrowData;
import dev.inlay.internal.arrow.BatchBuilder;
import dev.inlay.internal.arrow.MappedTable;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.BatchSource;
import dev.inlay.internal.common.Notes;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// Cuts and joins the record batches of a file into batches of a size.
final class ArrowBatches implements BatchSource {
  /// So many rows are copied at a time, which keeps them in the processor's cache.
  private static final int SLICE_ROWS = 16 << 10;

  private final MappedTable table;
  private final List<Column> columns;
  private final List<Integer> fields;
  private final int mostRows;
  private final long mostBytes;
  private long rowsLeft;
  private int nextBatch;
  private @Nullable Stored open;
  private long openRowsTaken;
  private double bytesPerRow;

  /// A record batch, which the first reader that needs it decompresses.
  private final class Stored {
    final int index = nextBatch++;
    final long rows = table.rowsOf(index);
    private @Nullable ArrowData data;

    synchronized ArrowData data() {
      data = data != null ? data : table.batch(index, fields);
      return data;
    }
  }

  private record Piece(Stored batch, long from, long to) {}

  /// @param wantedRows so many from the start are enough
  ArrowBatches(
      MappedTable table, List<Column> columns, long wantedRows, int mostRows, long mostBytes) {
    this.table = table;
    this.columns = columns;
    this.fields = IntStream.range(0, columns.size()).boxed().toList();
    this.rowsLeft = wantedRows;
    this.mostRows = mostRows;
    this.mostBytes = mostBytes;
  }

  @Override
  public List<Column> columns() {
    return columns;
  }

  /// Returns null at the end.
  private @Nullable Piece take(int rows, double bytes) {
    if (open == null || openRowsTaken == open.rows) {
      open = nextBatch < table.batchCount() ? new Stored() : null;
      openRowsTaken = 0;
      // Decompressing here would hold up the other workers, so only some batches are measured.
      if (open != null && (table.isInPlace() || open.index % 16 == 0)) {
        bytesPerRow = open.data().bytesPerElement();
      }
    }
    if (open == null || rowsLeft == 0) {
      return null;
    }
    long from = openRowsTaken;
    openRowsTaken +=
        Math.min(
            Math.min(open.rows - from, rowsLeft),
            Math.clamp((long) (bytes / bytesPerRow) + 1, 1, rows));
    rowsLeft -= openRowsTaken - from;
    return new Piece(open, from, openRowsTaken);
  }

  @Override
  public Reader newReader() {
    BatchBuilder builder = new BatchBuilder(table.schema(), false, new Notes());
    List<Piece> claimed = new ArrayList<>();
    return new Reader() {
      @Override
      public boolean claim() {
        return table.checking(() -> claimInto(claimed));
      }

      @Override
      public Batch read() {
        return table.checking(() -> build(claimed, builder));
      }

      @Override
      public void close() {}
    };
  }

  private boolean claimInto(List<Piece> claimed) {
    claimed.clear();
    double bytes = mostBytes;
    for (int rows = mostRows; rows > 0 && bytes > 0; ) {
      Piece piece = take(rows, bytes);
      if (piece == null) {
        break;
      }
      claimed.add(piece);
      rows -= (int) (piece.to - piece.from);
      bytes -= (piece.to - piece.from) * bytesPerRow;
    }
    return !claimed.isEmpty();
  }

  private Batch build(List<Piece> claimed, BatchBuilder builder) {
    builder.clear();
    while (!claimed.isEmpty()) {
      Piece piece = claimed.removeFirst();
      for (long from = piece.from; from < piece.to; from += SLICE_ROWS) {
        builder.add(piece.batch.data().slice(from, Math.min(piece.to, from + SLICE_ROWS)));
      }
      table.release(piece.batch.index);
    }
    return builder.build();
  }
}
