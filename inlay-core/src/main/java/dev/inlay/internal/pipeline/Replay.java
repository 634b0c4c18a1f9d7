package dev.inlay.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.inlay.InlayException;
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
import java.util.ArrayList;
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
    /// Called side by side with other threads, for each range of a step.
    void prepare(int range, RangeWorker worker, Step step) throws Vectors.UnfitException;

    /// Called in the order of the steps.
    void append(Step step);

    @Override
    void close();
  }

  /// Ranges in a row that one thread takes together.
  record Step(int first, int end) {}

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

  /// @param stepBytes small inputs are taken together up to this much text
  void run(long stepBytes, Supplier<Stage> stages) {
    job.progress().repeatAll();
    List<Step> steps = steps(stepBytes);
    AtomicInteger next = new AtomicInteger();
    Turns writing = new Turns();
    try {
      Crew.run(
          Math.min(job.threads(), steps.size()),
          List.of(writing),
          () -> {
            try (Stage stage = stages.get()) {
              Lane lane = new Lane(stage);
              for (int i = next.getAndIncrement(); i < steps.size(); i = next.getAndIncrement()) {
                InlayException failure = lane.prepare(steps.get(i));
                if (!writing.await(i)) {
                  return;
                }
                if (failure != null) {
                  throw failure;
                }
                stage.append(steps.get(i));
                leave(steps.get(i));
                writing.pass();
              }
            }
          });
    } finally {
      open.values().forEach(ByteSource::close);
      open.clear();
    }
  }

  private List<Step> steps(long stepBytes) {
    List<Step> steps = new ArrayList<>();
    for (int first = 0, end = 0; first < origins.size(); first = end) {
      long bytes = origins.get(end++).textBytes();
      while (end < origins.size()
          && origins.isWholeInput(first)
          && origins.isWholeInput(end)
          && bytes + origins.get(end).textBytes() <= stepBytes) {
        bytes += origins.get(end++).textBytes();
      }
      steps.add(new Step(first, end));
    }
    return steps;
  }

  /// Lets go of the text of a step, and of the inputs that end in it.
  private void leave(Step step) {
    for (int range = step.first; range < step.end; range++) {
      Part part = origins.get(range).part();
      if (origins.endsInput(range)) {
        close(part.input());
        job.progress().finishInput(part.input());
      } else {
        ByteSource bytes = requireNonNull(open.get(part.input()));
        long passed = origins.get(range + 1).start().position();
        job.progress().reach(part.source(), bytes, passed);
        bytes.release(passed);
      }
    }
  }

  private void close(Input input) {
    try (ByteSource bytes = open.remove(input)) {
      if (bytes != null) {
        input.finish();
      }
    }
  }

  /// One thread, which keeps its worker for as long as it stays in one input.
  private final class Lane {
    private final Stage stage;
    private @Nullable Input input;
    private @Nullable RangeWorker worker;

    Lane(Stage stage) {
      this.stage = stage;
    }

    /// Returns the error of a value that its forced type turns out not to hold, if there is one.
    @Nullable InlayException prepare(Step step) {
      for (int range = step.first; range < step.end; range++) {
        Part part = origins.get(range).part();
        if (worker == null || !part.input().equals(input)) {
          input = part.input();
          worker =
              new RangeWorker(job, part, open.computeIfAbsent(input, opened -> opened.open(0)));
        }
        try {
          stage.prepare(range, worker, step);
        } catch (Vectors.UnfitException e) {
          return worker
              .faultOf(e.misfit())
              .toException(part.input().name(), origins.get(range).start());
        }
        if (origins.isWholeInput(range)) {
          close(part.input());
        }
      }
      return null;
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
