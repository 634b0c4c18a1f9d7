package dev.inlay.internal.source;

import dev.inlay.DataType;
import dev.inlay.JsonShape;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.io.Splicer;
import dev.inlay.internal.text.Syntax;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// One input whose layout has been worked out from its start. Immutable.
public interface TextSource {
  Input input();

  Syntax syntax();

  /// Where the first record starts.
  Cursor first();

  RangeReader newReader(ByteSource bytes);

  /// The number of columns, where the start of the input gives it.
  default int knownColumns() {
    return 0;
  }

  /// Whether the start of the input is mostly one column here, but seems to be several aligned
  /// ones.
  default boolean looksAligned() {
    return false;
  }

  /// Positions are bytes unless a source says otherwise here.
  default double bytesPerPosition() {
    return 1;
  }

  /// Returns the same without what only working out the layout needed, which thousands of inputs
  /// would pile up.
  default TextSource settled() {
    return this;
  }

  /// Whether the records can be changed one by one.
  default boolean isEditable() {
    return true;
  }

  /// Returns an editor of the records, where they are editable.
  ///
  /// @param typeOf gives the type of a column by its position, or null if it was not parsed
  RecordEditor newEditor(Reshape reshape, Splicer text, IntFunction<@Nullable DataType> typeOf);

  /// Returns the shape that writes JSON like this, or null if none does.
  default @Nullable JsonShape writableShape() {
    return null;
  }

  /// Returns the layout to try after a reader has asked for an alternative.
  default TextSource alternative() {
    throw new IllegalStateException("no reader of this source asks for an alternative");
  }

  /// Whether the layout could turn out otherwise if the columns that were passed over were parsed.
  default boolean needsOtherColumns(Outcome partial) {
    return false;
  }

  /// Checks the layout against everything that was read, and reports on it.
  ///
  /// @param bytes still open, and not released past the end of the table
  /// @param metadata takes what the input holds beside its table
  /// @return null if the layout holds, or else the one to read the input again with
  @Nullable TextSource review(
      Outcome outcome, ByteSource bytes, Notes notes, Map<String, String> metadata);
}
