package dev.inlay.query.internal.tables;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.inspect.FooterReader;
import dev.inlay.internal.inspect.PageWalker;
import dev.inlay.query.internal.sql.Needs;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.RowGroup;

/// Checks the pages of a Parquet file against their checksums, which DuckDB ignores.
final class PageChecksums {
  private PageChecksums() {}

  static void verify(Path file, Needs needs) {
    FooterReader footer = FooterReader.read(file, true);
    Set<String> storedNames = new HashSet<>();
    for (StoredColumn column : StoredColumn.allOf(footer)) {
      if (column.isAmong(needs)) {
        storedNames.add(column.storedName());
      }
    }
    List<RowGroup> groups = requireNonNull(footer.content().getRow_groups());
    try (PageWalker walker = new PageWalker(file, true)) {
      for (int group = 0; group < groups.size(); group++) {
        for (ColumnChunk chunk : requireNonNull(groups.get(group).getColumns())) {
          ColumnMetaData pages = chunk.getMeta_data();
          if (pages != null
              && storedNames.contains(requireNonNull(pages.getPath_in_schema()).getFirst())) {
            verify(pages, group, walker);
          }
        }
      }
    }
  }

  private static void verify(ColumnMetaData chunk, int group, PageWalker walker) {
    walker.walk(
        chunk,
        group,
        page -> {
          if (Objects.equals(page.matches(), false)) {
            throw walker.damaged(chunk, group, " does not match its checksum");
          }
          // A writer gives all of a chunk's pages a checksum, or none.
          return page.header().isSetCrc();
        });
  }
}
