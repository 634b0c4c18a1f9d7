package dev.inlay.internal.common;

import dev.inlay.Note;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// Collects findings, and merges those of one kind into one note.
public final class Notes {
  /// One thing that was decided.
  ///
  /// @param column the dotted path of the column concerned; null for a finding about rows
  public record Finding(NoteKind kind, @Nullable String column, String detail) {}

  private final List<Finding> findings = new ArrayList<>();

  public void add(NoteKind kind, String detail) {
    findings.add(new Finding(kind, null, detail));
  }

  public void addColumn(NoteKind kind, String column, String detail) {
    findings.add(new Finding(kind, column, detail));
  }

  public List<Finding> findings() {
    return findings;
  }

  /// Drops the findings about all but some top-level columns.
  public void keepColumns(Predicate<String> kept) {
    findings.removeIf(finding -> finding.column != null && !isWithin(finding.column, kept));
  }

  private static boolean isWithin(String dotted, Predicate<String> columns) {
    for (int end = dotted.length(); end >= 0; end = dotted.lastIndexOf('.', end - 1)) {
      if (columns.test(dotted.substring(0, end))) {
        return true;
      }
    }
    return false;
  }

  public List<Note> merged() {
    Map<NoteKind, List<Finding>> byKind = new EnumMap<>(NoteKind.class);
    for (Finding finding : findings) {
      byKind.computeIfAbsent(finding.kind, _ -> new ArrayList<>()).add(finding);
    }
    List<Note> notes = new ArrayList<>();
    byKind.forEach((kind, found) -> notes.add(merge(kind, found)));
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
