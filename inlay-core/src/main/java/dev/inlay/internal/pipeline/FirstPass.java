package dev.inlay.internal.pipeline;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.crew.Crew;
import dev.inlay.internal.crew.Turns;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.source.Cursor;
import dev.inlay.internal.source.Outcome;
import dev.inlay.internal.source.Range;
import dev.inlay.internal.source.Scan;
import dev.inlay.internal.text.Capture;
import dev.inlay.internal.typing.Evidence;
import dev.inlay.internal.typing.Plan;
import dev.inlay.internal.typing.Planner;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Reads one input on all threads: gathers its evidence, and hands each range to a sink under the
/// types known by then.
///
/// A worker starts its range at a guess. It is accepted, in order, only if the range before it
/// ended exactly there; otherwise it is read again. Nothing from a range counts until then.
final class FirstPass {
  /// Guesses look back a little from the start of their range.
  private static final int KEPT_BEHIND_BYTES = 4 << 10;

  /// So few rows are read by one worker, and nothing is read ahead.
  private static final long FEW_ROWS = 100_000;

  private final Job job;
  private final Part part;
  private final ByteSource bytes;
  private final UnaryOperator<Evidence> withEarlierInputs;
  private final Origins origins;
  private final @Nullable Draft draft;
  private final int rowsPerRange;
  private final long step;
  private final AtomicLong nextRange = new AtomicLong();
  private final Turns accepting = new Turns();
  private final Turns writing = new Turns();
  private long mostRows;
  private volatile Map<String, Capture> captures = Map.of();

  // Changed only by the worker whose turn it is to be accepted.
  final Outcome outcome;
  final Set<String> addedFolderColumns = new HashSet<>();
  final Set<String> ownFolderColumns = new HashSet<>();
  boolean wantsAlternative;

  /// @param draft takes the rows; null where only the evidence is wanted
  FirstPass(
      Job job,
      Part part,
      ByteSource bytes,
      UnaryOperator<Evidence> withEarlierInputs,
      Origins origins,
      @Nullable Draft draft) {
    this.origins = origins;
    this.job = job;
    this.part = part;
    this.bytes = bytes;
    this.withEarlierInputs = withEarlierInputs;
    this.draft = draft;
    this.rowsPerRange = draft == null ? 0 : draft.rowsPerRange();
    this.outcome = new Outcome(part.source().first(), job.rules());
    long rangeBytes =
        rowsPerRange > 0 ? Limits.RANGE_BYTES : RangeSizes.choose(job, part.source(), bytes);
    this.step = (long) Math.ceil(rangeBytes / part.source().bytesPerPosition());
  }

  static boolean isShort(long rows) {
    return rows <= FEW_ROWS;
  }

  /// @param wantedRows the pass ends with the record that gives this many
  void run(long wantedRows) {
    mostRows = wantedRows;
    double ranges =
        bytes.size() < 0 || rowsPerRange > 0
            ? job.threads()
            : Math.ceil(bytes.size() / (step * part.source().bytesPerPosition()));
    Crew.run(
        isShort(mostRows) ? 1 : (int) Math.min(job.threads(), ranges),
        List.of(accepting, writing),
        this::work);
  }

  private void work() {
    RangeWorker worker = new RangeWorker(job, part, bytes);
    try (Draft.Lane lane = draft == null ? null : draft.newLane()) {
      for (long range = nextRange.getAndIncrement();
          !accepting.isOff(range);
          range = nextRange.getAndIncrement()) {
        RangeWorker.Result guess =
            rowsPerRange > 0 || accepting.isNow(range)
                ? null
                : worker.readFromGuess(startOf(range), startOf(range + 1), captures);
        if (!accepting.await(range)
            || !accept(range, worker, guess, lane)
            || (lane != null && !write(range, worker.table().rows() > 0, lane))) {
          return;
        }
      }
    }
  }

  /// Returns false if the pass has been called off.
  private boolean write(long range, boolean hasRows, Draft.Lane lane) {
    if (hasRows) {
      lane.encode();
    }
    if (!writing.await(range)) {
      return false;
    }
    if (hasRows) {
      lane.place();
    }
    writing.pass();
    if (hasRows) {
      lane.write();
    }
    return true;
  }

  private long startOf(long range) {
    return part.source().first().position() + range * step;
  }

  /// Returns false if the pass is to end without the range.
  private boolean accept(
      long index,
      RangeWorker worker,
      RangeWorker.@Nullable Result guess,
      Draft.@Nullable Lane lane) {
    Cursor start = outcome.next;
    RangeWorker.Result result =
        guess != null && guess.start() == start.position() && worker.table().rows() <= rowsLeft()
            ? guess
            : worker.read(exactRange(index, start).only(part.parsed()));
    Scan scan = result.scan();
    if (scan.wantsAlternative) {
      wantsAlternative = true;
      accepting.endAt(index);
      return false;
    }
    if (result.fault() != null) {
      throw result.fault().toException(part.input().name(), start);
    }
    outcome.add(scan, worker.table(), result.evidence());
    if (outcome.evidence.columnCount() > Limits.COLUMNS + 1) {
      throw Failures.tooManyColumns(part.input().name());
    }
    job.badRows().add(scan.badRows, part.input(), start);
    noteFolderColumns(result);
    Plan plan = Planner.provisional(withEarlierInputs.apply(outcome.evidence), job.rules());
    captures = plan.captures();
    long end = scan.last ? Long.MAX_VALUE : outcome.next.position();
    if (draft != null
        && draft.wantsRows()
        && !scan.captures.entrySet().containsAll(captures.entrySet())) {
      worker.read(Range.exact(start.position(), end, captures).only(part.parsed()));
    }
    origins.add(
        part,
        start,
        end,
        (long) ((outcome.next.position() - start.position()) * part.source().bytesPerPosition()),
        worker.table());
    job.progress().reach(part.source(), bytes, outcome.next.position());
    bytes.release(Math.min(outcome.next.position(), startOf(index + 1)) - KEPT_BEHIND_BYTES);
    outcome.stoppedEarly = !scan.last && rowsLeft() <= 0;
    if (scan.last || outcome.stoppedEarly) {
      accepting.endAt(index + 1);
    }
    if (lane != null && worker.table().rows() > 0) {
      lane.admit(worker, job.wanted().pick(plan));
    }
    accepting.pass();
    return true;
  }

  private int rowsLeft() {
    return (int) Math.min(Integer.MAX_VALUE, mostRows - outcome.evidence.rows());
  }

  /// Where row groups have a set number of rows, a range's start cannot be guessed. Reading is then
  /// done in turn, and only encoding side by side.
  private Range exactRange(long index, Cursor start) {
    return rowsPerRange > 0
        ? Range.exact(start.position(), start.position() + step, captures)
            .atMost(Math.min(rowsPerRange, rowsLeft()))
        : Range.exact(start.position(), startOf(index + 1), captures).atMost(rowsLeft());
  }

  private void noteFolderColumns(RangeWorker.Result result) {
    for (String key : part.folderValues().keySet()) {
      if (result.evidence().rows() > 0) {
        (result.folderColumns().contains(key) ? addedFolderColumns : ownFolderColumns).add(key);
      }
    }
  }
}
