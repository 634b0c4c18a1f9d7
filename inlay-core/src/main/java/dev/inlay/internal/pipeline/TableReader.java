package dev.inlay.internal.pipeline;

import dev.inlay.Schema;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.source.Range;
import dev.inlay.internal.source.TextSource;
import dev.inlay.internal.text.Syntax;
import dev.inlay.internal.typing.Evidence;
import dev.inlay.internal.typing.Placement;
import dev.inlay.internal.typing.Plan;
import dev.inlay.internal.typing.Planner;
import java.util.ArrayList;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Takes the inputs of a table through the first pass one after another, and settles its plan.
final class TableReader implements AutoCloseable {
  /// Enough decoded text for the next worker to start on while the others are busy.
  private static final long READ_AHEAD_BYTES = 24 << 20;

  private record Opened(Input input, Map<String, String> folderValues, boolean alone) {}

  private final Job job;
  private final @Nullable DraftTable draft;
  private final List<Opened> opened = new ArrayList<>();
  private final Origins origins = new Origins();
  private final Map<String, String> metadata = new LinkedHashMap<>();
  private final List<String> names = new ArrayList<>();
  private final List<String> unknownToOptions = new ArrayList<>();
  private Evidence evidence;
  private Notes notes = new Notes();
  private boolean parsesAll;
  private boolean mayHaveDecimalCommas;
  private boolean hasJson;
  private boolean stoppedEarly;

  TableReader(Job job, @Nullable DraftTable draft) {
    this.job = job;
    this.draft = draft;
    this.evidence = Evidence.none(job.rules());
    this.parsesAll = job.wanted().isEveryColumn();
  }

  Notes notes() {
    return notes;
  }

  Map<String, String> metadata() {
    return metadata;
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

  /// Asked before each input, so that a no leaves one unread.
  boolean wantsMoreRows() {
    stoppedEarly |= evidence.rows() >= job.wanted().rows();
    return !stoppedEarly;
  }

  void read(Input input, Map<String, String> folderValues, boolean alone) {
    opened.add(new Opened(input, folderValues, alone));
    read(opened.size() - 1);
  }

  private void read(int index) {
    Opened next = opened.get(index);
    Input input = next.input;
    Placement placement =
        new Placement(
            next.alone ? "" : input.name(), 0, evidence.rows(), (long) index << Part.POSITION_BITS);
    int rangesBefore = origins.size();
    job.badRows().mark();
    Part part =
        new Part(
            Formats.sniff(input, job.settings(), job.rules(), next.alone),
            next.folderValues,
            parsesAll ? Range.EVERY_COLUMN : job::needs);
    while ((part = attempt(part, placement)) != null) {
      job.progress().repeatInput();
      job.badRows().resetToMark();
      truncate(rangesBefore);
    }
    input.finish();
    job.progress().finishInput(input);
  }

  private void truncate(int ranges) {
    origins.truncate(ranges);
    if (draft != null) {
      draft.file().truncate(ranges);
    }
  }

  /// Returns null if the input was read as it should be, and else the way to read it again.
  private @Nullable Part attempt(Part part, Placement placement) {
    long rowsLeft = job.wanted().rows() - evidence.rows();
    try (ByteSource bytes = part.input().open(FirstPass.isShort(rowsLeft) ? 0 : READ_AHEAD_BYTES)) {
      FirstPass pass =
          new FirstPass(
              job,
              part,
              bytes,
              own -> placement.position() == 0 ? own : own.after(evidence, placement),
              origins,
              draft);
      pass.run(rowsLeft);
      if (pass.wantsAlternative) {
        return new Part(part.source().alternative(), part.folderValues(), part.parsed());
      }
      if (!part.parsed().equals(Range.EVERY_COLUMN)
          && part.source().needsOtherColumns(pass.outcome)) {
        return new Part(part.source(), part.folderValues(), Range.EVERY_COLUMN);
      }
      // A key that comes late in JSON is still the file's own column, which a folder never
      // replaces.
      Map<String, String> folderValues = new LinkedHashMap<>(part.folderValues());
      if (!Collections.disjoint(pass.addedFolderColumns, pass.ownFolderColumns)) {
        folderValues.keySet().removeAll(pass.ownFolderColumns);
        return new Part(part.source(), folderValues, part.parsed());
      }
      TextSource other = part.source().review(pass.outcome, bytes, notes, metadata);
      if (other != null) {
        return new Part(other, folderValues, part.parsed());
      }
      evidence.merge(pass.outcome.evidence, placement);
      mayHaveDecimalCommas |= part.source().syntax() == Syntax.OTHER_SEPARATED;
      hasJson |= part.source().syntax() == Syntax.JSON;
      stoppedEarly = pass.outcome.stoppedEarly;
      return null;
    }
  }

  /// Returns the plan of the wanted columns.
  Plan settle() {
    if (!parsesAll
        && mayHaveDecimalCommas
        && Planner.hingesOnDecimalCommas(evidence, job.rules())) {
      readAllColumns();
    }
    job.badRows().report(notes);
    if (stoppedEarly) {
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
      throw Failures.tooManyColumns(opened.getLast().input.name());
    }
    return job.wanted().pick(table);
  }

  private void readAllColumns() {
    parsesAll = true;
    evidence = Evidence.none(job.rules());
    notes = new Notes();
    metadata.clear();
    truncate(0);
    job.badRows().reset();
    job.progress().repeatAll();
    for (int index = 0; index < opened.size(); index++) {
      read(index);
    }
  }

  Schema schemaOf(Plan plan) {
    return new Schema(plan.columns(), evidence.rows(), notes.merged());
  }

  @Override
  public void close() {
    for (Opened each : opened) {
      each.input.close();
    }
  }
}
