package dev.inlay.internal.pipeline;

import dev.inlay.Conversion;
import dev.inlay.internal.common.Notes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What came of reading a text table.
///
/// @param names every column of the table, wanted or not
/// @param unknownToOptions the columns that options name and the table lacks, where it shares them
/// @param findings the notes of `conversion`, before they were merged
/// @param layout of the last input; null for a file with types of its own
public record Parsed(
    Conversion conversion,
    List<String> names,
    List<String> unknownToOptions,
    List<Notes.Finding> findings,
    @Nullable TextLayout layout) {}
