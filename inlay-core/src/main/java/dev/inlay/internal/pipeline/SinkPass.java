package dev.inlay.internal.pipeline;

import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.Copier;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.batch.VectorBuilder;
import dev.inlay.internal.typing.Vectors;

/// Feeds a sink that needs the types before the first row, once the first pass has settled them.
final class SinkPass implements Replay.Stage {
  private final Replay replay;
  private final Sink.Encoder encoder;

  /// The rows of a step of several inputs.
  private final VectorBuilder joined;

  SinkPass(Replay replay, Sink.Encoder encoder) {
    this.replay = replay;
    this.encoder = encoder;
    this.joined = VectorBuilder.ofTable(replay.plan.columns());
  }

  @Override
  public void prepare(int range, RangeWorker worker, Replay.Step step)
      throws Vectors.UnfitException {
    replay.read(range, replay.plan.children(), worker);
    Batch batch = worker.batch(replay.plan, replay.origins.get(range).rows());
    if (step.end() - step.first() == 1) {
      encoder.encode(batch, range == 0);
      return;
    }
    if (range == step.first()) {
      joined.clear();
    }
    Copier.append(batch, joined);
    if (range + 1 == step.end()) {
      encoder.encode(joined.batch(), step.first() == 0);
    }
  }

  @Override
  public void append(Replay.Step step) {
    encoder.append();
  }

  @Override
  public void close() {
    encoder.close();
  }
}
