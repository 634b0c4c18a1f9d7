package dev.inlay.internal.json;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.JsonShape;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.io.Splicer;
import dev.inlay.internal.source.Cursor;
import dev.inlay.internal.source.Outcome;
import dev.inlay.internal.source.RangeReader;
import dev.inlay.internal.source.RecordEditor;
import dev.inlay.internal.source.Reshape;
import dev.inlay.internal.source.TextSource;
import dev.inlay.internal.text.Syntax;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// A JSON text that holds its table record by record.
///
/// @param envelope the objects around the table, as far as they precede it
/// @param note what to say about the layout, if anything
record RecordSource(
    JsonSniffer sniffer,
    RecordLayout layout,
    Envelope envelope,
    @Nullable NoteKind note,
    String detail)
    implements TextSource {

  @Override
  public Input input() {
    return sniffer.input();
  }

  @Override
  public Syntax syntax() {
    return Syntax.JSON;
  }

  @Override
  public Cursor first() {
    return layout.first();
  }

  @Override
  public RangeReader newReader(ByteSource bytes) {
    return new RecordReader(layout, input(), bytes, sniffer.settings().setsBadRowsAside());
  }

  @Override
  public @Nullable TextSource review(
      Outcome outcome, ByteSource bytes, Notes notes, Map<String, String> metadata) {
    Envelope whole = envelope.copy();
    if (layout.framing().isContainer()
        && outcome.cutOff == null
        && !outcome.stoppedEarly
        && !isWholeDocument(whole, outcome.next, bytes)) {
      return sniffer.asSequence();
    }
    // Rows of `{}` have no column to stand in, unless a schema gives them others.
    List<Column> listed = sniffer.settings().typing().schema();
    if (!outcome.evidence.hasColumns()
        && (listed.isEmpty() || (listed.size() == 1 && listed.getFirst().name().equals("value")))) {
      return new RecordSource(sniffer, layout.asValues(), envelope, note, detail);
    }
    if (outcome.cutOff != null) {
      notes.add(NoteKind.CUT_OFF, input().name());
    }
    layout.names().reportRenamed(notes);
    outcome.shortRows.report(notes, NoteKind.SHORT_ROWS, input());
    whole.report(input(), notes, metadata);
    if (!outcome.otherKeys.isEmpty()) {
      notes.add(
          NoteKind.UNWRAPPED,
          "each record of " + input().name() + "; left out: " + Words.quoteAll(outcome.otherKeys));
    }
    if (note != null) {
      notes.add(note, input().name() + detail);
    }
    return null;
  }

  @Override
  public boolean isEditable() {
    return layout.row() == RecordLayout.Row.OBJECT
        && layout.framing() != RecordLayout.Framing.MEMBERS
        && layout.path().isEmpty();
  }

  @Override
  public RecordEditor newEditor(
      Reshape reshape, Splicer text, IntFunction<@Nullable DataType> typeOf) {
    return new JsonEditor(layout, input(), reshape, text);
  }

  @Override
  public @Nullable JsonShape writableShape() {
    boolean hasHeader = layout.names().namedWidth() > 0;
    return layout.row() == RecordLayout.Row.ARRAY
            && layout.framing() == RecordLayout.Framing.ARRAY
            && hasHeader
            && envelope.isEmpty()
        ? JsonShape.ARRAYS
        : null;
  }

  /// Reads what follows the table. Returns false if that shows that it was only a part of a record.
  private boolean isWholeDocument(Envelope whole, Cursor tableEnd, ByteSource bytes) {
    Walker walker = Walker.from(tableEnd, bytes, input());
    try {
      whole.leave(walker);
      if (walker.atEnd()) {
        return !whole.hasOtherRecords() || sniffer.settings().json().records() != null;
      }
      if (walker.peek() != (whole.isEmpty() ? '[' : '{')
          || layout.framing() == RecordLayout.Framing.MEMBERS) {
        throw walker.lexer().unexpected(walker.at, "the end of the text");
      }
      return false;
    } catch (Malformed e) {
      throw e.toException(input());
    }
  }
}
