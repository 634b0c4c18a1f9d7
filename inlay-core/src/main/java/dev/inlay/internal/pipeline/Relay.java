package dev.inlay.internal.pipeline;

import dev.inlay.Schema;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.BatchSource;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.crew.Crew;
import dev.inlay.internal.crew.Turns;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Takes the batches of a source to a sink, on all threads and in order.
public final class Relay {
  private final BatchSource source;
  private final @Nullable Sink sink;
  private final Turns writing = new Turns();
  private final NullCounts nulls = new NullCounts();
  private long claimed;
  private boolean ended;
  private long rows;

  private Relay(BatchSource source, @Nullable Sink sink) {
    this.source = source;
    this.sink = sink;
  }

  /// Returns the columns with their nulls, and the number of rows. The sink is not finished.
  ///
  /// @param sink null where only the counts are wanted
  public static Schema run(BatchSource source, @Nullable Sink sink, int threads) {
    Relay relay = new Relay(source, sink);
    Crew.run(threads, List.of(relay.writing), relay::work);
    return new Schema(relay.nulls.applyTo(source.columns()), relay.rows, List.of());
  }

  private void work() {
    try (BatchSource.Reader reader = source.newReader();
        Sink.Encoder encoder = sink == null ? null : sink.newEncoder()) {
      for (long index = claim(reader); index >= 0; index = claim(reader)) {
        Batch batch = reader.read();
        if (encoder != null) {
          encoder.encode(batch, index == 0);
        }
        if (!writing.await(index)) {
          return;
        }
        if (encoder != null) {
          encoder.append();
        }
        rows += batch.rows();
        nulls.add(batch.columns(), batch.rows());
        writing.pass();
      }
    }
  }

  /// Returns the number of the batch, or -1. A source that has ended or failed is not asked again.
  private synchronized long claim(BatchSource.Reader reader) {
    if (ended || writing.isOff(claimed)) {
      return -1;
    }
    // Set first, so that it stays so if the claim fails.
    ended = true;
    ended = !reader.claim();
    return ended ? -1 : claimed++;
  }
}
