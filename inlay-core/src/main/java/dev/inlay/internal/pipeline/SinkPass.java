package dev.inlay.internal.pipeline;

import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.typing.Plan;
import dev.inlay.internal.typing.Vectors;
import java.util.ArrayList;
import java.util.List;

/// Feeds a sink that needs the types before the first row, once the first pass has settled them.
record SinkPass(Replay replay, Sink.Encoder encoder) implements Replay.Stage {
  @Override
  public void prepare(int range, RangeWorker worker) throws Vectors.UnfitException {
    replay.read(range, replay.plan.children(), worker);
    List<Vector> columns = new ArrayList<>();
    for (Plan column : replay.plan.children()) {
      columns.add(worker.vectors().column(column));
    }
    encoder.encode(new Batch(replay.origins.get(range).rows(), columns), range == 0);
  }

  @Override
  public void append(int range) {
    encoder.append();
  }

  @Override
  public void close() {
    encoder.close();
  }
}
