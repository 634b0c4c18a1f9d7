package dev.inlay.internal.pipeline;

import dev.inlay.InlayException;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.crew.Crew;
import dev.inlay.internal.crew.Turns;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/// Gathers the evidence of a run of small inputs, a whole one to each worker. An input is read on
/// its own, and only then joins the table, in order.
record SmallInputs(TableReader table, Job job, int first, int end) {
  /// Below this, a file is a single range, and would leave all workers but one idle.
  private static final long LARGEST_BYTES = 4 << 20;

  private static final int FEWEST_INPUTS = 8;

  static boolean isSmall(Member member) {
    return member.size >= 0 && member.size <= LARGEST_BYTES;
  }

  /// Whether a table is best read twice: once for its types, and then many inputs to a batch. A row
  /// group for each would be slow to write and to read.
  static boolean makeUp(List<Member> members) {
    long bytes = 0;
    for (Member member : members) {
      bytes += member.size < 0 ? LARGEST_BYTES + 1 : member.size;
    }
    return members.size() >= FEWEST_INPUTS && bytes <= LARGEST_BYTES * members.size();
  }

  void run() {
    AtomicInteger next = new AtomicInteger(first);
    Turns joining = new Turns();
    Job alone = job.alone();
    Crew.run(
        Math.min(job.threads(), end - first),
        List.of(joining),
        () -> {
          for (int index = next.getAndIncrement(); index < end; index = next.getAndIncrement()) {
            Runnable join = read(index, alone);
            if (!joining.await(index - first)) {
              return;
            }
            join.run();
            joining.pass();
          }
        });
  }

  /// Returns what adds the input to the table, or reports its fault, once those before it have
  /// passed.
  private Runnable read(int index, Job alone) {
    InputPass pass =
        new InputPass(alone, new Origins(), null, own -> own, new Notes(), new LinkedHashMap<>());
    try {
      InputPass.Done done = pass.run(table.partOf(index), Long.MAX_VALUE);
      return () -> {
        table.origins().addAll(pass.origins());
        table.add(index, done, pass.notes(), pass.metadata());
      };
    } catch (InlayException e) {
      return () -> {
        throw e;
      };
    }
  }
}
