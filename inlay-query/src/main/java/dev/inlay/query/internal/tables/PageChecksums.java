package dev.inlay.query.internal.tables;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import dev.inlay.query.internal.sql.Needs;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.zip.CRC32;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.Util;

/// Checks the pages of a Parquet file against their checksums, which DuckDB ignores.
final class PageChecksums {
  private static final int BUFFER_BYTES = 256 << 10;

  private final Path file;
  private final FileChannel channel;
  private final byte[] buffer = new byte[BUFFER_BYTES];

  private PageChecksums(Path file, FileChannel channel) {
    this.file = file;
    this.channel = channel;
  }

  static void verify(Path file, Needs needs) {
    ParquetFooter footer = ParquetFooter.read(file, true);
    Set<String> storedNames = new HashSet<>();
    for (StoredColumn column : footer.columns()) {
      if (column.isAmong(needs)) {
        storedNames.add(column.storedName());
      }
    }
    List<RowGroup> groups = requireNonNull(footer.content().getRow_groups());

    try (FileChannel channel = FileChannel.open(file)) {
      PageChecksums checksums = new PageChecksums(file, channel);
      for (int group = 0; group < groups.size(); group++) {
        for (ColumnChunk chunk : requireNonNull(groups.get(group).getColumns())) {
          ColumnMetaData pages = chunk.getMeta_data();
          if (pages != null
              && storedNames.contains(requireNonNull(pages.getPath_in_schema()).getFirst())) {
            checksums.verify(pages, group);
          }
        }
      }
    } catch (IOException e) {
      throw Failures.io("read", file, e);
    }
  }

  private void verify(ColumnMetaData chunk, int group) throws IOException {
    // Some writers give an offset of 0 for a page that they do not have.
    long start =
        chunk.getDictionary_page_offset() > 0
            ? chunk.getDictionary_page_offset()
            : chunk.getData_page_offset();
    String where =
        "a page of column "
            + Words.quote(String.join(".", chunk.getPath_in_schema()))
            + " in row group "
            + (group + 1);
    InputStream in = ParquetFooter.streamAt(channel, Math.max(0, start));
    for (long values = 0; values < chunk.getNum_values(); ) {
      PageHeader header = readHeader(in, where);
      // A writer gives all of a chunk's pages a checksum, or none.
      if (!header.isSetCrc()) {
        return;
      }
      if (checksum(in, header.getCompressed_page_size())
          != Integer.toUnsignedLong(header.getCrc())) {
        throw ParquetFooter.damaged(file, where + " does not match its checksum");
      }
      values +=
          header.getData_page_header() != null ? header.getData_page_header().getNum_values() : 0;
      values +=
          header.getData_page_header_v2() != null
              ? header.getData_page_header_v2().getNum_values()
              : 0;
    }
  }

  private PageHeader readHeader(InputStream in, String where) {
    try {
      return Util.readPageHeader(in);
    } catch (IOException | RuntimeException _) {
      throw ParquetFooter.damaged(file, where + " has a damaged header");
    }
  }

  /// Returns -1 if the file ends first.
  private long checksum(InputStream in, int length) throws IOException {
    CRC32 crc = new CRC32();
    for (int left = length; left > 0; ) {
      int count = in.read(buffer, 0, Math.min(left, buffer.length));
      if (count < 0) {
        return -1;
      }
      crc.update(buffer, 0, count);
      left -= count;
    }
    return crc.getValue();
  }
}
