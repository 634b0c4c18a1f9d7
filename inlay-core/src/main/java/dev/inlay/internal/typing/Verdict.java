package dev.inlay.internal.typing;

import dev.inlay.internal.common.NoteKind;
import org.jspecify.annotations.Nullable;

/// The reading of one column, and what to tell the user about it.
///
/// @param why for a column that stayed text the reason, and otherwise the detail of the note
record Verdict(Reading reading, @Nullable NoteKind note, String why) {
  static Verdict typed(Reading reading) {
    return new Verdict(reading, null, "");
  }

  static Verdict text(@Nullable NoteKind note, String reason) {
    return new Verdict(Reading.TEXT, note, reason);
  }
}
