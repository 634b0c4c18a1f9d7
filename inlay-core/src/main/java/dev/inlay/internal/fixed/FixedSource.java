package dev.inlay.internal.fixed;

import dev.inlay.DataType;
import dev.inlay.internal.batch.Types;
import dev.inlay.internal.common.FixedLayout;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.io.Splicer;
import dev.inlay.internal.source.Cursor;
import dev.inlay.internal.source.Header;
import dev.inlay.internal.source.Outcome;
import dev.inlay.internal.source.RangeReader;
import dev.inlay.internal.source.RecordEditor;
import dev.inlay.internal.source.Reshape;
import dev.inlay.internal.source.TextSource;
import dev.inlay.internal.text.Syntax;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/// Fixed-width text with its layout.
///
/// @param headerStarts where the lines of the header are, and any rule below it
/// @param dataEnd where the lines that are left out start
/// @param isPadded whether the first lines all have as many bytes as the widths add up to
/// @param found what is to be said of the layout
public record FixedSource(
    Input input,
    ReadSettings settings,
    FixedLayout layout,
    Header header,
    List<Long> headerStarts,
    Cursor first,
    long dataEnd,
    boolean isPadded,
    Notes found)
    implements TextSource {

  /// Returns the file that a schema file describes, or the rows of it that the settings name.
  static FixedSource recorded(Input input, ReadSettings settings, FixedLayout.Recorded recorded) {
    ReadSettings.Span span = settings.span();
    long skipped = Math.min(span.skippedRows(), recorded.rows());
    long start = skipped * recorded.lineBytes();
    long end =
        span.isWhole()
            ? Long.MAX_VALUE
            : Math.min(span.lastRow(), recorded.rows()) * recorded.lineBytes();
    Header header = new Header(recorded.names(), recorded.names());
    return new FixedSource(
        input,
        settings,
        settings.fixed(),
        header,
        List.of(),
        new Cursor(start, skipped + 1, start),
        end,
        false,
        new Notes());
  }

  /// Whether a file still has the size that its schema file gives, so that a row's number tells
  /// where it is.
  public static boolean canSeek(Input input, FixedLayout.Recorded recorded) {
    return input.isPlain()
        && recorded.lineBytes() > 0
        && input.storedSize() == recorded.rows() * recorded.lineBytes();
  }

  /// In a padded file, a line that is short of characters but not of bytes was laid out in bytes.
  boolean countsBytes(byte[] text, int start, int end) {
    int edge = start;
    for (int width : isPadded ? layout.widths() : List.<Integer>of()) {
      if (edge >= end || (text[edge] & 0xc0) == 0x80) {
        return false;
      }
      edge += width;
    }
    return isPadded && edge == end;
  }

  @Override
  public RecordEditor newEditor(
      Reshape reshape, Splicer text, IntFunction<@Nullable DataType> typeOf) {
    return new FixedEditor(
        this,
        reshape,
        text,
        column -> Optional.ofNullable(typeOf.apply(column)).filter(Types::isNumber).isPresent());
  }

  @Override
  public Syntax syntax() {
    return Syntax.OTHER_SEPARATED;
  }

  @Override
  public int knownColumns() {
    return header.names().size();
  }

  @Override
  public RangeReader newReader(ByteSource bytes) {
    return new FixedReader(this, bytes);
  }

  @Override
  public @Nullable TextSource review(
      Outcome outcome, ByteSource bytes, Notes notes, Map<String, String> metadata) {
    notes.findings().addAll(found.findings());
    FixedLayout.Recorded recorded = layout.recorded();
    long lines = outcome.next.line() - 1;
    if (recorded != null
        && dataEnd == Long.MAX_VALUE
        && !outcome.stoppedEarly
        && lines < recorded.rows()) {
      notes.add(
          NoteKind.CUT_OFF,
          input.name()
              + " has "
              + Words.number(lines)
              + " of the "
              + Words.count(recorded.rows(), "row")
              + " that its schema file gives");
    }
    return null;
  }
}
