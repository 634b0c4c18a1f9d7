package dev.inlay.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.inlay.InlayException;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.crew.Crew;
import dev.inlay.internal.crew.Turns;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.source.Range;
import dev.inlay.internal.typing.Plan;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/// Takes a run of small inputs through the first pass, a whole one to each worker. An input is read
/// on its own, and only then joins the table, in order.
final class SmallInputs {
  /// Below this, a file is a single range, and would leave all workers but one idle.
  private static final long LARGEST_BYTES = 4 << 20;

  private final TableReader table;
  private final Job job;
  private final @Nullable Draft draft;
  private final int first;
  private final int end;
  private final AtomicInteger next;
  private final Turns joining = new Turns();
  private final Turns writing = new Turns();

  SmallInputs(TableReader table, Job job, @Nullable Draft draft, int first, int end) {
    this.table = table;
    this.job = job;
    this.draft = draft;
    this.first = first;
    this.end = end;
    this.next = new AtomicInteger(first);
  }

  static boolean isSmall(Member member) {
    return member.size >= 0 && member.size <= LARGEST_BYTES;
  }

  void run() {
    Crew.run(Math.min(job.threads(), end - first), List.of(joining, writing), this::work);
  }

  private void work() {
    try (Draft.Lane lane = draft == null ? null : draft.newLane()) {
      for (int index = next.getAndIncrement(); index < end; index = next.getAndIncrement()) {
        Alone input = new Alone(index);
        if (!joining.await(index - first) || !join(input, lane)) {
          return;
        }
      }
    }
  }

  /// Returns false if the pass has been called off.
  private boolean join(Alone input, Draft.@Nullable Lane lane) {
    int turn = input.index - first;
    table.add(input.index, input.done(), input.notes, input.metadata);
    table.origins().addAll(input.origins);
    Plan plan =
        lane != null && requireNonNull(draft).wantsRows() && input.origins.size() > 0
            ? table.provisionalPlan()
            : null;
    boolean isHeld = plan != null && input.origins.size() == 1 && plan.captures().isEmpty();
    if (isHeld) {
      requireNonNull(lane)
          .admit(requireNonNull(input.worker), job.wanted().pick(requireNonNull(plan)));
      joining.pass();
      lane.encode();
    }
    if (!writing.await(turn)) {
      return false;
    }
    if (isHeld) {
      requireNonNull(lane).place();
      writing.pass();
      lane.write();
      return true;
    }
    if (plan != null) {
      readAgain(input, plan, requireNonNull(lane));
    }
    writing.pass();
    joining.pass();
    return true;
  }

  /// For an input that inflated to several ranges, or whose objects other inputs show to be maps.
  private void readAgain(Alone input, Plan plan, Draft.Lane lane) {
    Part part = input.done().part();
    try (ByteSource bytes = part.input().open(0)) {
      RangeWorker worker = new RangeWorker(job, part, bytes);
      for (int range = 0; range < input.origins.size(); range++) {
        Origins.Origin origin = input.origins.get(range);
        bytes.release(origin.start().position());
        worker.read(
            Range.exact(origin.start().position(), origin.end(), plan.captures())
                .only(part.parsed()));
        lane.admit(worker, job.wanted().pick(plan));
        lane.encode();
        lane.place();
        lane.write();
      }
    }
    part.input().finish();
  }

  /// An input that has been read by itself. As a draft, it only holds on to the last range.
  private final class Alone implements Draft, Draft.Lane {
    final int index;
    final Origins origins = new Origins();
    final Notes notes = new Notes();
    final Map<String, String> metadata = new LinkedHashMap<>();
    @Nullable RangeWorker worker;
    private InputPass.@Nullable Done done;
    private @Nullable InlayException failure;

    Alone(int index) {
      this.index = index;
      try {
        done =
            new InputPass(job.alone(), origins, this, own -> own, notes, metadata)
                .run(table.partOf(index), Long.MAX_VALUE);
      } catch (InlayException e) {
        failure = e;
      }
    }

    /// Throws what reading met, now that all earlier inputs have passed.
    InputPass.Done done() {
      if (failure != null) {
        throw failure;
      }
      return requireNonNull(done);
    }

    @Override
    public Lane newLane() {
      return this;
    }

    @Override
    public void admit(RangeWorker admitted, Plan plan) {
      worker = admitted;
    }

    @Override
    public void truncate(int ranges) {}

    @Override
    public void encode() {}

    @Override
    public void place() {}

    @Override
    public void close() {}
  }
}
