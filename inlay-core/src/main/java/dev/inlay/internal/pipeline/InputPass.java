package dev.inlay.internal.pipeline;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.source.Outcome;
import dev.inlay.internal.source.Range;
import dev.inlay.internal.source.TextSource;
import dev.inlay.internal.typing.Evidence;
import java.util.Collections;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// Takes one input through the first pass, again and again until its layout holds.
///
/// @param origins takes its ranges
/// @param draft takes their rows; null where only the evidence is wanted
/// @param withEarlierInputs adds what they have shown to its own evidence
record InputPass(
    Job job,
    Origins origins,
    @Nullable Draft draft,
    UnaryOperator<Evidence> withEarlierInputs,
    Notes notes,
    Map<String, String> metadata) {
  /// Enough decoded text for the next worker to start on while the others are busy.
  private static final long READ_AHEAD_BYTES = 24 << 20;

  /// @param part the way in which it was read in the end
  record Done(Part part, Outcome outcome) {}

  /// @param wantedRows the pass ends with the record that gives this many
  Done run(Part first, long wantedRows) {
    int rangesBefore = origins.size();
    job.badRows().mark();
    for (Part part = first; ; ) {
      try (ByteSource bytes =
          part.input().open(FirstPass.isShort(wantedRows) ? 0 : READ_AHEAD_BYTES)) {
        FirstPass pass = new FirstPass(job, part, bytes, withEarlierInputs, origins, draft);
        pass.run(wantedRows);
        Part other = otherWay(part, pass, bytes);
        if (other == null) {
          origins.settle(
              rangesBefore, new Part(part.source().settled(), part.folderValues(), part.parsed()));
          return new Done(part, pass.outcome);
        }
        part = other;
      }
      job.progress().repeatInput();
      job.badRows().resetToMark();
      origins.truncate(rangesBefore);
      if (draft != null) {
        draft.truncate(rangesBefore);
      }
    }
  }

  /// Returns null if the input was read as it should be, and else the way to read it again.
  private @Nullable Part otherWay(Part part, FirstPass pass, ByteSource bytes) {
    if (pass.wantsAlternative) {
      return new Part(part.source().alternative(), part.folderValues(), part.parsed());
    }
    if (!part.parsed().equals(Range.EVERY_COLUMN)
        && part.source().needsOtherColumns(pass.outcome)) {
      return new Part(part.source(), part.folderValues(), Range.EVERY_COLUMN);
    }
    String filename = job.settings().filenameColumn();
    if (filename != null && pass.ownFolderColumns.contains(filename)) {
      throw Failures.filenameTaken(part.input().name(), filename);
    }
    // A key that comes late in JSON is still the file's own column, which a folder never replaces.
    Map<String, @Nullable String> folderValues = new LinkedHashMap<>(part.folderValues());
    if (!Collections.disjoint(pass.addedFolderColumns, pass.ownFolderColumns)) {
      folderValues.keySet().removeAll(pass.ownFolderColumns);
      return new Part(part.source(), folderValues, part.parsed());
    }
    TextSource other = part.source().review(pass.outcome, bytes, notes, metadata);
    return other == null ? null : new Part(other, folderValues, part.parsed());
  }
}
