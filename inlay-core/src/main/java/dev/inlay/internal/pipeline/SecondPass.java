package dev.inlay.internal.pipeline;

import dev.inlay.internal.batch.LeafId;
import dev.inlay.internal.parquet.ParquetFile;
import dev.inlay.internal.parquet.RowGroupEncoder;
import dev.inlay.internal.typing.Plan;
import dev.inlay.internal.typing.Vectors;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// Brings row groups that were written before a type surprise in line with the final plan. Leaves
/// that still hold are copied as they are; only the others are read from the input again.
final class SecondPass implements Replay.Stage {
  private final Replay replay;
  private final ParquetDraft draft;
  private final ParquetFile target;
  private final List<LeafId> leaves;
  private final RowGroupEncoder encoder;

  SecondPass(Replay replay, ParquetDraft draft, ParquetFile target) {
    this.replay = replay;
    this.draft = draft;
    this.target = target;
    this.leaves = replay.plan.leaves();
    this.encoder = draft.newEncoder();
  }

  @Override
  public void prepare(int group, RangeWorker worker, Replay.Step step)
      throws Vectors.UnfitException {
    Set<LeafId> kept = new HashSet<>(draft.file().leavesOf(group));
    List<Plan> stale = new ArrayList<>();
    for (Plan column : replay.plan.children()) {
      if (!kept.containsAll(column.leaves())) {
        stale.add(column);
      }
    }
    replay.read(group, stale, worker);
    encoder.start(replay.origins.get(group).rows());
    for (Plan column : stale) {
      encoder.add(worker.vectors().column(column), kept);
    }
  }

  @Override
  public void append(Replay.Step step) {
    target.append(leaves, encoder, draft.file(), step.first());
  }

  @Override
  public void close() {
    encoder.close();
  }
}
