package dev.inlay.internal.pipeline;

import dev.inlay.Schema;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.source.TextSource;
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

  private final Job job;
  private final @Nullable DraftTable draft;
  private final List<Input> opened = new ArrayList<>();
  private final Evidence evidence;
  private final Notes notes = new Notes();
  private final Map<String, String> metadata = new LinkedHashMap<>();

  TableReader(Job job, @Nullable DraftTable draft) {
    this.job = job;
    this.draft = draft;
    this.evidence = Evidence.none(job.rules());
  }

  Notes notes() {
    return notes;
  }

  Map<String, String> metadata() {
    return metadata;
  }

  void read(Input input, Map<String, String> folderValues, boolean alone) {
    opened.add(input);
    Placement placement =
        new Placement(
            alone ? "" : input.name(),
            0,
            evidence.rows(),
            (long) (opened.size() - 1) << Part.POSITION_BITS);
    int groupsBefore = draft == null ? 0 : draft.file().groupCount();
    job.badRows().mark();
    Part part = new Part(Formats.sniff(input, job.settings(), job.rules(), alone), folderValues);
    while ((part = attempt(part, placement)) != null) {
      job.progress().repeatInput();
      job.badRows().resetToMark();
      if (draft != null) {
        draft.truncate(groupsBefore);
      }
    }
    input.finish();
    job.progress().finishInput(input);
  }

  /// Returns null if the input was read as it should be, and else the way to read it again.
  private @Nullable Part attempt(Part part, Placement placement) {
    try (ByteSource bytes = part.input().open(READ_AHEAD_BYTES)) {
      FirstPass pass =
          new FirstPass(
              job,
              part,
              bytes,
              own -> opened.size() == 1 ? own : own.after(evidence, placement),
              draft);
      pass.run();
      if (pass.wantsAlternative) {
        return new Part(part.source().alternative(), part.folderValues());
      }
      // A key that comes late in JSON is still the file's own column, which a folder never
      // replaces.
      Map<String, String> folderValues = new LinkedHashMap<>(part.folderValues());
      if (!Collections.disjoint(pass.addedFolderColumns, pass.ownFolderColumns)) {
        folderValues.keySet().removeAll(pass.ownFolderColumns);
        return new Part(part.source(), folderValues);
      }
      TextSource other = part.source().review(pass.outcome, bytes, notes, metadata);
      if (other != null) {
        return new Part(other, folderValues);
      }
      evidence.merge(pass.outcome.evidence, placement);
      return null;
    }
  }

  /// @param withTypeNotes false to leave out the notes about types
  Plan settle(boolean withTypeNotes) {
    job.badRows().report(notes);
    Plan plan = Planner.settle(evidence, job.rules(), withTypeNotes ? notes : new Notes());
    if (plan.leaves().size() > Limits.COLUMNS) {
      throw Failures.tooManyColumns(opened.getLast().name());
    }
    return plan;
  }

  Schema schemaOf(Plan plan) {
    return new Schema(plan.columns(), evidence.rows(), notes.merged());
  }

  @Override
  public void close() {
    for (Input input : opened) {
      input.close();
    }
  }
}
