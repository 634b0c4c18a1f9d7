package dev.inlay.internal.json;

import dev.inlay.DataType;
import dev.inlay.JsonShape;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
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
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// A JSON document that holds its table column by column.
///
/// @param doubt why the shape was a choice; empty if it was not
record ColumnSource(Input input, ColumnIndex index, long textBytes, Envelope envelope, String doubt)
    implements TextSource {

  @Override
  public Syntax syntax() {
    return Syntax.JSON;
  }

  @Override
  public Cursor first() {
    return new Cursor(0, 0, 0);
  }

  @Override
  public double bytesPerPosition() {
    return textBytes / (index.rows() + 1.0);
  }

  @Override
  public RangeReader newReader(ByteSource bytes) {
    return new ColumnReader(index, input, bytes);
  }

  @Override
  public @Nullable TextSource review(
      Outcome outcome, ByteSource bytes, Notes notes, Map<String, String> metadata) {
    index.header().reportRenamed(notes);
    envelope.report(input, notes, metadata);
    if (!doubt.isEmpty()) {
      notes.add(NoteKind.SHAPE, input.name() + ", " + doubt);
    }
    return null;
  }

  /// Only an object of arrays is written; not an array of columns, nor pandas' object of objects.
  @Override
  public @Nullable JsonShape writableShape() {
    try (ByteSource bytes = input.open(0)) {
      Walker walker = Walker.from(Cursor.START, bytes, input);
      if (!envelope.isEmpty() || walker.peek() != '{' || !walker.enter()) {
        return null;
      }
      walker.key();
      return walker.peek() == '[' ? JsonShape.COLUMNS : null;
    }
  }

  @Override
  public boolean isEditable() {
    return false;
  }

  @Override
  public RecordEditor newEditor(
      Reshape reshape, Splicer text, IntFunction<@Nullable DataType> typeOf) {
    throw new IllegalStateException("columns have no records");
  }
}
