package dev.inlay.query;

import dev.inlay.Column;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// The start of a result, spelled as CSV would have it but without quotes.
///
/// @param rows the cells of the first rows, with null for a null
/// @param rowCount the rows of the whole result
public record Preview(List<Column> columns, List<List<@Nullable String>> rows, long rowCount) {}
