package dev.inlay.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.inlay.Schema;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.source.Range;
import dev.inlay.internal.source.TextSource;
import dev.inlay.internal.text.Syntax;
import dev.inlay.internal.typing.Evidence;
import dev.inlay.internal.typing.Placement;
import dev.inlay.internal.typing.Plan;
import dev.inlay.internal.typing.Planner;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Takes the inputs of a table through the first pass, and settles its plan.
final class TableReader implements AutoCloseable {
  private final Job job;
  private final List<Member> members;
  private final @Nullable Draft draft;
  private final Origins origins = new Origins();
  private final Map<String, String> metadata;
  private final List<String> names = new ArrayList<>();
  private final List<String> unknownToOptions = new ArrayList<>();
  private Evidence evidence;
  private Notes notes = new Notes();
  private @Nullable TextSource lastSource;
  private boolean parsesAll;
  private boolean mayHaveDecimalCommas;
  private boolean hasJson;
  private boolean stoppedEarly;

  /// @param metadata takes what the inputs hold beside their tables
  TableReader(Job job, List<Member> members, @Nullable Draft draft, Map<String, String> metadata) {
    this.job = job;
    this.members = members;
    this.draft = draft;
    this.metadata = metadata;
    this.evidence = Evidence.none(job.rules());
    this.parsesAll = job.wanted().isEveryColumn();
  }

  Notes notes() {
    return notes;
  }

  TextSource lastSource() {
    return requireNonNull(lastSource);
  }

  Origins origins() {
    return origins;
  }

  /// The names of all the columns, once they are settled.
  List<String> names() {
    return names;
  }

  List<String> unknownToOptions() {
    return unknownToOptions;
  }

  /// Returns the plan of the wanted columns.
  Plan read() {
    readInputs();
    if (!parsesAll
        && mayHaveDecimalCommas
        && Planner.hingesOnDecimalCommas(evidence, job.rules())) {
      readAllColumns();
    }
    return settle();
  }

  private void readInputs() {
    for (int index = 0, end; index < members.size(); index = end) {
      stoppedEarly |= evidence.rows() >= job.wanted().rows();
      if (stoppedEarly) {
        return;
      }
      end = endOfSmallInputs(index);
      if (end - index > 1) {
        new SmallInputs(this, job, index, end).run();
      } else {
        end = index + 1;
        readOnAllThreads(index);
      }
    }
  }

  private int endOfSmallInputs(int first) {
    boolean needsOrder =
        job.settings().setsBadRowsAside() || job.wanted().rows() < Long.MAX_VALUE || draft != null;
    int end = first;
    while (!needsOrder && end < members.size() && SmallInputs.isSmall(members.get(end))) {
      end++;
    }
    return end;
  }

  private void readOnAllThreads(int index) {
    Placement placement = placementOf(index);
    InputPass pass =
        new InputPass(
            job,
            origins,
            draft,
            own -> index == 0 ? own : own.after(evidence, placement),
            notes,
            metadata);
    add(
        index,
        pass.run(partOf(index), job.wanted().rows() - evidence.rows()),
        new Notes(),
        Map.of());
  }

  private Placement placementOf(int index) {
    return new Placement(
        members.size() == 1 ? "" : members.get(index).input().name(),
        0,
        evidence.rows(),
        (long) index << Part.POSITION_BITS);
  }

  /// Opens an input and works out its layout. For any thread.
  Part partOf(int index) {
    Member member = members.get(index);
    TextSource source =
        Formats.sniff(member.input(), job.settings(), job.rules(), members.size() == 1);
    return new Part(source, member.constants, parsesAll ? Range.EVERY_COLUMN : job::needs);
  }

  /// Adds the next input, which has been read.
  void add(int index, InputPass.Done done, Notes itsNotes, Map<String, String> itsMetadata) {
    evidence.merge(done.outcome().evidence, placementOf(index));
    notes.findings().addAll(itsNotes.findings());
    metadata.putAll(itsMetadata);
    lastSource = done.part().source();
    mayHaveDecimalCommas |= done.part().source().syntax() == Syntax.OTHER_SEPARATED;
    hasJson |= done.part().source().syntax() == Syntax.JSON;
    stoppedEarly = done.outcome().stoppedEarly;
    done.part().input().finish();
    job.progress().finishInput(done.part().input());
  }

  private Plan settle() {
    job.badRows().report(notes);
    if (stoppedEarly && !job.settings().typing().isRecorded()) {
      notes.add(NoteKind.FIRST_ROWS, Words.count(evidence.rows(), "row"));
    }
    Plan table =
        Planner.settle(
            evidence, job.rules(), notes, job.wanted().sharesOptions() ? unknownToOptions : null);
    if (stoppedEarly && hasJson) {
      // A key may be still to come.
      unknownToOptions.clear();
    }
    names.addAll(ColumnNames.of(table.columns()));
    job.wanted().requireAmong(names);
    notes.keepColumns(job.wanted()::hasKey);
    if (table.leaves().size() > Limits.COLUMNS) {
      throw Failures.tooManyColumns(members.getLast().input().name());
    }
    return job.wanted().pick(table);
  }

  private void readAllColumns() {
    parsesAll = true;
    evidence = Evidence.none(job.rules());
    notes = new Notes();
    stoppedEarly = false;
    metadata.clear();
    origins.truncate(0);
    if (draft != null) {
      draft.truncate(0);
    }
    job.badRows().reset();
    job.progress().repeatAll();
    readInputs();
  }

  Schema schemaOf(Plan plan) {
    return new Schema(plan.columns(), evidence.rows(), notes.merged());
  }

  @Override
  public void close() {
    members.forEach(Member::close);
  }
}
