package dev.inlay.internal.common;

import dev.inlay.Note;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Collects findings, and merges those of one kind into one note.
public final class Notes {
  private record Finding(@Nullable String column, String detail) {}

  private final Map<NoteKind, List<Finding>> findings = new EnumMap<>(NoteKind.class);

  public void add(NoteKind kind, String detail) {
    add(kind, new Finding(null, detail));
  }

  public void addColumn(NoteKind kind, String column, String detail) {
    add(kind, new Finding(column, detail));
  }

  private void add(NoteKind kind, Finding finding) {
    findings.computeIfAbsent(kind, _ -> new ArrayList<>()).add(finding);
  }

  public List<Note> merged() {
    List<Note> notes = new ArrayList<>();
    findings.forEach((kind, found) -> notes.add(merge(kind, found)));
    return notes;
  }

  private static Note merge(NoteKind kind, List<Finding> found) {
    List<String> columns = new ArrayList<>();
    List<String> details = new ArrayList<>();
    for (Finding finding : found) {
      if (finding.column == null) {
        details.add(finding.detail);
      } else {
        columns.add(finding.column);
        String detail = finding.detail.isEmpty() ? "" : " (" + finding.detail + ")";
        details.add(Words.printable(finding.column) + detail);
      }
    }
    return new Note(
        columns, kind.finding + ": " + Words.list(details, ", ") + ". " + kind.advice + ".");
  }
}
