package dev.inlay.internal.pipeline;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.crew.Crew;
import dev.inlay.internal.crew.Turns;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.source.Fault;
import dev.inlay.internal.source.Range;
import dev.inlay.internal.text.Capture;
import dev.inlay.internal.typing.Plan;
import dev.inlay.internal.typing.Vectors;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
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
  private final Map<Input, ByteSource> open = new ConcurrentHashMap<>();

  Replay(Job job, Origins origins, Plan plan) {
    this.job = job;
    this.origins = origins;
    this.plan = plan;
    this.captures = plan.captures();
  }

  void run(Supplier<Stage> stages) {
    job.progress().repeatAll();
    AtomicInteger next = new AtomicInteger();
    Turns writing = new Turns();
    try {
      Crew.run(
          Math.min(job.threads(), origins.size()),
          List.of(writing),
          () -> {
            try (Stage stage = stages.get()) {
              work(stage, next, writing);
            }
          });
    } finally {
      open.values().forEach(ByteSource::close);
      open.clear();
    }
  }

  private void work(Stage stage, AtomicInteger next, Turns writing) {
    Input current = null;
    RangeWorker worker = null;
    for (int range = next.getAndIncrement();
        range < origins.size();
        range = next.getAndIncrement()) {
      Part part = origins.get(range).part();
      ByteSource bytes = open.computeIfAbsent(part.input(), input -> input.open(0));
      if (worker == null || !part.input().equals(current)) {
        current = part.input();
        worker = new RangeWorker(job, part, bytes);
      }
      Fault fault = prepare(stage, range, worker);
      if (!writing.await(range)) {
        return;
      }
      if (fault != null) {
        throw fault.toException(part.input().name(), origins.get(range).start());
      }
      stage.append(range);
      leave(range, bytes);
      writing.pass();
    }
  }

  /// Lets go of the text of a range, and after an input's last range of the input.
  private void leave(int range, ByteSource bytes) {
    Part part = origins.get(range).part();
    if (range + 1 < origins.size() && origins.get(range + 1).part().input().equals(part.input())) {
      long passed = origins.get(range + 1).start().position();
      job.progress().reach(part.source(), bytes, passed);
      bytes.release(passed);
    } else {
      open.remove(part.input());
      bytes.close();
      part.input().finish();
      job.progress().finishInput(part.input());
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
