package dev.inlay.internal.pipeline;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.source.Fault;
import dev.inlay.internal.source.Range;
import dev.inlay.internal.text.Capture;
import dev.inlay.internal.typing.Plan;
import dev.inlay.internal.typing.Vectors;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Takes the ranges of the first pass through a stage again, on all threads and under the final
/// plan.
final class Replay {
  /// One thread's share of the work.
  interface Stage extends AutoCloseable {
    /// Called side by side with other threads.
    void prepare(int range, RangeWorker worker) throws Vectors.UnfitException;

    /// Called in the order of the ranges.
    void append(int range);

    @Override
    void close();
  }

  final Origins origins;
  final Plan plan;
  private final Job job;
  private final Map<String, Capture> captures;

  Replay(Job job, Origins origins, Plan plan) {
    this.job = job;
    this.origins = origins;
    this.plan = plan;
    this.captures = plan.captures();
  }

  void run(Supplier<Stage> stages) {
    job.progress().repeatAll();
    for (int first = 0, end = 0; first < origins.size(); first = end) {
      Part part = origins.get(first).part();
      while (end < origins.size() && origins.get(end).part().input().equals(part.input())) {
        end++;
      }
      run(part, first, end, stages);
      part.input().finish();
      job.progress().finishInput(part.input());
    }
  }

  private void run(Part part, int first, int end, Supplier<Stage> stages) {
    AtomicInteger next = new AtomicInteger(first);
    Turns writing = new Turns();
    try (ByteSource bytes = part.input().open(0)) {
      Crew.run(
          Math.min(job.threads(), end - first),
          List.of(writing),
          () -> {
            RangeWorker worker = new RangeWorker(job, part, bytes);
            try (Stage stage = stages.get()) {
              for (int range = next.getAndIncrement();
                  range < end;
                  range = next.getAndIncrement()) {
                Fault fault = prepare(stage, range, worker);
                if (!writing.await(range - first)) {
                  return;
                }
                if (fault != null) {
                  throw fault.toException(part.input().name(), origins.get(range).start());
                }
                stage.append(range);
                long passed = origins.get(Math.min(range + 1, end - 1)).start().position();
                job.progress().reach(part.source(), bytes, passed);
                bytes.release(passed);
                writing.pass();
              }
            }
          });
    }
  }

  /// Returns the fault of a value that its forced type turns out not to hold, if there is one.
  private static @Nullable Fault prepare(Stage stage, int range, RangeWorker worker) {
    try {
      stage.prepare(range, worker);
      return null;
    } catch (Vectors.UnfitException e) {
      return worker.faultOf(e.misfit());
    }
  }

  /// Reads some columns of a range into a worker's table.
  void read(int index, List<Plan> columns, RangeWorker worker) {
    Origins.Origin origin = origins.get(index);
    Set<String> keys = new HashSet<>();
    for (Plan column : columns) {
      keys.add(column.key());
    }
    keys.retainAll(origin.filled());
    if (keys.isEmpty()) {
      worker.clear();
      return;
    }
    Range range = Range.exact(origin.start().position(), origin.end(), captures);
    // Any column can make a row bad, so the same rows are found only by reading them all.
    boolean readsAll = job.settings().setsBadRowsAside();
    Fault fault = worker.read(readsAll ? range : range.only(keys::contains)).fault();
    String name = origin.part().input().name();
    if (fault != null) {
      throw fault.toException(name, origin.start());
    }
    if (worker.table().rows() != origin.rows()) {
      throw Failures.changedWhileRead(name);
    }
  }
}
