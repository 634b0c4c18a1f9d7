package dev.inlay.query.internal.edit;

import dev.inlay.Column;
import dev.inlay.Format;
import dev.inlay.WriteOptions;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.batch.Types;
import dev.inlay.internal.batch.VectorBuilder;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.pipeline.Export;
import dev.inlay.internal.pipeline.Metadata;
import dev.inlay.internal.stored.StoredFormat;
import dev.inlay.query.internal.tables.Binding;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;

/// Edits a file by writing all of it anew. In place, that is refused if it would lose anything.
final class Rewrite {
  private static final int VALUES_PER_BATCH = 200_000;

  /// What a reader changes or leaves out.
  private static final Set<NoteKind> LOSSES =
      Set.of(
          NoteKind.LINES_ABOVE,
          NoteKind.NO_HEADER,
          NoteKind.EMPTY_ROWS,
          NoteKind.NULL_WORDS,
          NoteKind.QUOTED,
          NoteKind.DECIMAL_MARKS,
          NoteKind.RENAMED,
          NoteKind.SQL_NAMES,
          NoteKind.RETYPED,
          NoteKind.AS_STORED,
          NoteKind.INDEX_LEFT,
          NoteKind.CUT_OFF,
          NoteKind.ERROR_CELLS);

  private final Editing editing;
  private final VectorBuilder rows;
  private final Sink.Encoder encoder;
  private boolean isFirst = true;

  private Rewrite(Editing editing, List<Column> columns, Sink.Encoder encoder) {
    this.editing = editing;
    this.rows = VectorBuilder.ofTable(columns);
    this.encoder = encoder;
  }

  static void run(Editing editing, Format format) {
    StoredFormat.Rewriting like =
        StoredFormat.of(format).rewriting(editing.requestFor(editing.path));
    try (Patch patch =
        editing.patch(Binding.numbered(editing.source), false, new Notes(), editing.tally)) {
      run(editing, format, like, patch);
    }
  }

  static void run(Editing editing, Format format, StoredFormat.Rewriting like, Patch patch) {
    Notes found = new Notes();
    try (RowStream old = editing.query("FROM this", Binding.of(editing.source), found)) {
      editing.changes.requireFit(ColumnNames.of(old.columns));
      requireNoLoss(editing, like, old.columns, found);
      if (!editing.isIdle(patch)) {
        write(editing, like.options().withFormat(format), old, patch);
      }
    }
  }

  private static void requireNoLoss(
      Editing editing, StoredFormat.Rewriting like, List<Column> columns, Notes found) {
    List<String> losses = new ArrayList<>(like.losses());
    like.textColumns().stream()
        .filter(column -> column < columns.size() && !Types.isBytes(columns.get(column).type()))
        .forEach(
            column ->
                losses.add(
                    "the text cells of "
                        + Words.quote(columns.get(column).name())
                        + ", which look like "
                        + columns.get(column).type()));
    found.findings().removeIf(finding -> !LOSSES.contains(finding.kind()));
    found
        .merged()
        .forEach(
            note ->
                losses.add(
                    "what reading it changes ("
                        + note.message().replaceFirst("\\. [^.]*\\.$", "")
                        + ")"));
    ReadSettings settings = editing.source.settings();
    if (settings.delimited().skipLast() > 0
        || Objects.requireNonNullElse(settings.delimited().skip(), 0) > 0
        || Objects.requireNonNullElse(settings.headerRows(), 1) != 1
        || !settings.typing().nullTokens().isEmpty()) {
      losses.add("what the options skip or make null");
    }
    if (!losses.isEmpty() && !(editing.destination instanceof Destination.Copy)) {
      throw Failures.badData(
          editing.name(),
          "this format is written anew, which would lose " + Words.list(losses, "; "),
          "Write a copy with -o");
    }
    losses.forEach(loss -> editing.notes.add(NoteKind.LEFT_BEHIND, loss));
  }

  private static void write(Editing editing, WriteOptions options, RowStream old, Patch patch) {
    List<Column> columns = new ArrayList<>();
    List<Integer> kept = new ArrayList<>();
    for (int i = 0; i < old.columns.size(); i++) {
      String name = editing.changes.nameOf(old.columns.get(i).name());
      if (name != null) {
        columns.add(new Column(name, old.columns.get(i).type(), 0, null));
        kept.add(i);
      }
    }
    columns.addAll(patch.added());
    Map<String, String> metadata = old.metadata();
    if (editing.changes.reshapes()) {
      Metadata.dropSchemas(
          metadata,
          Stream.concat(
                  editing.changes.drops().stream(), editing.changes.renames().keySet().stream())
              .toList(),
          editing.notes);
    }
    try (Export export =
            Export.to(editing.newOutput(_ -> {}), editing.target().toString(), options);
        Sink sink = export.newSink(columns, metadata, 1);
        Sink.Encoder encoder = sink.newEncoder()) {
      new Rewrite(editing, columns, encoder).fill(old, patch, kept);
      sink.finish(editing.notes);
    }
    editing.notes.add(NoteKind.REWRITTEN, editing.name());
  }

  /// @param kept the positions of the old columns that stay
  private void fill(RowStream old, Patch patch, List<Integer> kept) {
    List<Merger.Target> targets = new ArrayList<>();
    for (int i = 0; i < rows.childCount(); i++) {
      targets.add(
          i < kept.size()
              ? new Merger.Target(
                  rows.child(i),
                  kept.get(i),
                  editing.changes.indexOf(old.columns.get(kept.get(i)).name()))
              : new Merger.Target(
                  rows.child(i), -1, editing.changes.sets().size() + i - kept.size()));
    }
    Merger merger = new Merger(patch, null, targets, Patch::deletes);
    int batchRows = Math.max(1, VALUES_PER_BATCH / targets.size());
    for (long first = 0, taken = batchRows; taken == batchRows; first += taken) {
      taken = merger.merge(old, first, batchRows);
      rows.addStructs(merger.kept);
      flush();
    }
    editing.append(
        old.columns,
        (values, slot) -> {
          rows.addStruct();
          for (int i = 0; i < values.size(); i++) {
            values.get(i).copy(slot, rows.child(i));
          }
          if (rows.slots() == batchRows) {
            flush();
          }
        });
    flush();
  }

  private void flush() {
    if (rows.slots() > 0) {
      encoder.encode(rows.batch(), isFirst);
      encoder.append();
      isFirst = false;
    }
    rows.clear();
  }
}
