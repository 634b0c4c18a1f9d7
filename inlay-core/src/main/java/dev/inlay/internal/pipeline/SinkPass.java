package dev.inlay.internal.pipeline;

import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.typing.Vectors;

/// Feeds a sink that needs the types before the first row, once the first pass has settled them.
record SinkPass(Replay replay, Sink.Encoder encoder) implements Replay.Stage {
  @Override
  public void prepare(int range, RangeWorker worker) throws Vectors.UnfitException {
    replay.read(range, replay.plan.children(), worker);
    encoder.encode(worker.batch(replay.plan, replay.origins.get(range).rows()), range == 0);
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
