package dev.inlay.query.internal.tables;

import static java.util.Objects.requireNonNull;

import dev.inlay.Source;
import dev.inlay.internal.pipeline.Parsed;
import dev.inlay.internal.pipeline.Wanted;
import dev.inlay.query.internal.cache.ParsedTable;
import dev.inlay.query.internal.sql.Needs;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/// Marks a table whose rows are to have their files and numbers, as an edit needs. Text is then
/// parsed once for all queries of it, and how it was read is kept.
public final class Numbering {
  private @Nullable Parsed parsed;
  private @Nullable ParsedTable table;

  ParsedTable parse(Source source, Needs needs, Path file) {
    if (table == null) {
      parsed =
          ParsedTable.parse(source, needs.isAll() ? Wanted.ALL : Wanted.anyOf(needs.names()), file);
      table = ParsedTable.of(parsed, file);
    }
    return table;
  }

  public boolean isParsed() {
    return parsed != null;
  }

  public Parsed parsed() {
    return requireNonNull(parsed);
  }
}
