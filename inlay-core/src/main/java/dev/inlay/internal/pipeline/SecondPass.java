package dev.inlay.internal.pipeline;

import dev.inlay.internal.batch.LeafId;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.parquet.ParquetFile;
import dev.inlay.internal.parquet.RowGroupEncoder;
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
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/// Brings row groups that were written before a type surprise in line with the final plan. Leaves
/// that still hold are copied as they are; only the others are read from the input again.
final class SecondPass {
  private final Job job;
  private final DraftTable draft;
  private final Plan plan;
  private final List<LeafId> leaves;
  private final Map<String, Capture> captures;
  private final ParquetFile target;

  SecondPass(Job job, DraftTable draft, Plan plan, ParquetFile target) {
    this.job = job;
    this.draft = draft;
    this.plan = plan;
    this.leaves = plan.leaves();
    this.captures = plan.captures();
    this.target = target;
  }

  void run() {
    job.progress().repeatAll();
    int groups = draft.file().groupCount();
    for (int first = 0, end = 0; first < groups; first = end) {
      Part part = draft.partOf(first);
      while (end < groups && draft.partOf(end).input().equals(part.input())) {
        end++;
      }
      redo(part, first, end);
      part.input().finish();
      job.progress().finishInput(part.input());
    }
  }

  private void redo(Part part, int first, int end) {
    AtomicInteger next = new AtomicInteger(first);
    Turns writing = new Turns();
    try (ByteSource bytes = part.input().open(0)) {
      Crew.run(
          Math.min(job.threads(), end - first),
          List.of(writing),
          () -> {
            RangeWorker worker = new RangeWorker(job, part, bytes);
            try (RowGroupEncoder encoder = draft.newEncoder()) {
              for (int group = next.getAndIncrement();
                  group < end;
                  group = next.getAndIncrement()) {
                Fault fault = encodeStale(part, group, worker, encoder);
                if (!writing.await(group - first)) {
                  return;
                }
                if (fault != null) {
                  throw fault.toException(part.input().name(), draft.originOf(group).start());
                }
                target.append(leaves, encoder, draft.file(), group);
                long passed = draft.originOf(Math.min(group + 1, end - 1)).start().position();
                job.progress().reach(part.source(), bytes, passed);
                bytes.release(passed);
                writing.pass();
              }
            }
          });
    }
  }

  /// Returns the fault of a value that its forced type turns out not to hold, if there is one.
  private @Nullable Fault encodeStale(
      Part part, int group, RangeWorker worker, RowGroupEncoder encoder) {
    DraftTable.Origin origin = draft.originOf(group);
    Set<LeafId> kept = new HashSet<>(draft.file().leavesOf(group));
    List<Plan> stale = new ArrayList<>();
    Set<String> toRead = new HashSet<>();
    for (Plan column : plan.children()) {
      if (!kept.containsAll(column.leaves())) {
        stale.add(column);
        if (origin.filled().contains(column.key())) {
          toRead.add(column.key());
        }
      }
    }
    if (toRead.isEmpty()) {
      worker.clear();
    } else {
      read(part, origin, toRead, worker);
    }
    encoder.start(origin.rows());
    try {
      for (Plan column : stale) {
        encoder.add(worker.vectors().column(column), kept);
      }
      return null;
    } catch (Vectors.UnfitException e) {
      return worker.faultOf(e.misfit());
    }
  }

  private void read(Part part, DraftTable.Origin origin, Set<String> columns, RangeWorker worker) {
    Range range = Range.exact(origin.start().position(), origin.end(), captures);
    // Any column can make a row bad, so the same rows are found only by reading them all.
    boolean readsAll = job.settings().setsBadRowsAside();
    Fault fault = worker.read(readsAll ? range : range.only(columns)).fault();
    if (fault != null) {
      throw fault.toException(part.input().name(), origin.start());
    }
    if (worker.table().rows() != origin.rows()) {
      throw Failures.changedWhileRead(part.input().name());
    }
  }
}
