package dev.inlay.query;

import dev.inlay.Note;
import java.util.List;

/// What an edit did, or in a dry run would do.
///
/// @param changed the rows in which a value that was set is now another
/// @param unchanged the rows that had those values already
/// @param changes in a dry run, the first rows concerned. The first cell of each is `before`,
///   `after`, `deleted` or `appended`, and the columns that change come next.
public record Edited(
    long changed, long unchanged, long deleted, long appended, List<Note> notes, Preview changes) {}
