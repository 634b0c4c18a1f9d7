package dev.inlay.internal.source;

import dev.inlay.InlayException;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.io.Input;
import org.jspecify.annotations.Nullable;

/// What is wrong with a record. Its lines count from the start of its range, whose own line is not
/// known until the ranges before it have been read.
///
/// @param position where the record starts
/// @param line the line on which it starts
/// @param spot the very place, where a reader knows it; its `lineStart` is -1 before the range
/// @param column the name of the column at fault, if there is one
public record Fault(
    long position,
    long line,
    @Nullable Cursor spot,
    @Nullable String column,
    String problem,
    String advice) {

  /// Returns "line 3, column ..." given where the range starts.
  public String where(Cursor range) {
    String where = "line " + (range.line() + line);
    if (spot != null) {
      long lineStart = spot.lineStart() < 0 ? range.lineStart() : spot.lineStart();
      String exact =
          "line " + (range.line() + spot.line()) + ", column " + (spot.position() - lineStart + 1);
      where = spot.line() == line ? exact : exact + " (the record starts on " + where + ")";
    }
    return column == null
        ? where
        : where + (spot == null ? ", column " : ", field ") + Words.quote(column);
  }

  public InlayException toException(String file, Cursor range) {
    return Failures.badData(file + ", " + where(range), problem, advice);
  }

  public static String invalidText(Input input) {
    return "the text is not valid " + input.encoding().name();
  }

  public static final String ENCODING_ADVICE =
      "Name the file's encoding with --encoding, such as windows-1252, MacRoman or utf-16le";
}
