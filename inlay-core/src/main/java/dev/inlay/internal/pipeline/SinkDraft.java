package dev.inlay.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.inlay.Column;
import dev.inlay.InlayException;
import dev.inlay.internal.batch.LeafId;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.typing.Plan;
import dev.inlay.internal.typing.Vectors;
import java.util.List;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/// Feeds a sink that needs its types first, on the bet that those of the first range hold for all.
/// Most files then take one pass. At the first surprise the bet is off, and only evidence is
/// gathered.
///
/// What the sink refuses also ends the bet, since it may be the fault of a type that is still to
/// change. If not, the second pass meets it again.
final class SinkDraft implements Draft {
  private final Function<List<Column>, Sink> opener;
  private @Nullable Sink sink;
  private List<LeafId> leaves = List.of();
  private List<String> names = List.of();
  private int admitted;
  private volatile boolean isOff;

  SinkDraft(Function<List<Column>, Sink> opener) {
    this.opener = opener;
  }

  @Override
  public boolean wantsRows() {
    return !isOff;
  }

  @Override
  public Lane newLane() {
    return new SinkLane();
  }

  @Override
  public void truncate(int ranges) {
    isOff |= ranges < admitted;
  }

  /// Returns the sink if it has all the rows as the final plan has them.
  @Nullable Sink sinkUnder(Plan plan) {
    return !isOff && follows(plan) ? sink : null;
  }

  private boolean follows(Plan plan) {
    return plan.leaves().equals(leaves) && ColumnNames.of(plan.columns()).equals(names);
  }

  @Override
  public void close() {
    try (Sink _ = sink) {
      sink = null;
    }
  }

  private void unlessOff(Runnable step) {
    try {
      if (!isOff) {
        step.run();
      }
    } catch (InlayException e) {
      if (e.kind() == InlayException.Kind.IO || Failures.isTooLarge(e)) {
        throw e;
      }
      isOff = true;
    }
  }

  private final class SinkLane implements Lane {
    private Sink.@Nullable Encoder encoder;
    private @Nullable RangeWorker worker;
    private @Nullable Plan plan;
    private boolean isFirst;

    @Override
    public void admit(RangeWorker admittedWorker, Plan admittedPlan) {
      worker = admittedWorker;
      plan = admittedPlan;
      isFirst = admitted++ == 0;
      if (isFirst) {
        leaves = admittedPlan.leaves();
        names = ColumnNames.of(admittedPlan.columns());
        isOff |= leaves.size() > Limits.COLUMNS || leaves.isEmpty();
        unlessOff(() -> sink = opener.apply(admittedPlan.columns()));
      } else if (!follows(admittedPlan)) {
        isOff = true;
      }
    }

    @Override
    public void encode() {
      unlessOff(this::encodeRange);
    }

    private void encodeRange() {
      encoder = encoder != null ? encoder : requireNonNull(sink).newEncoder();
      RangeWorker rows = requireNonNull(worker);
      try {
        encoder.encode(rows.batch(requireNonNull(plan), rows.table().rows()), isFirst);
      } catch (Vectors.UnfitException _) {
        isOff = true;
      }
    }

    @Override
    public void place() {
      unlessOff(() -> requireNonNull(encoder).append());
    }

    @Override
    public void close() {
      if (encoder != null) {
        encoder.close();
      }
    }
  }
}
