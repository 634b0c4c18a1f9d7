package dev.inlay.internal.parquet;

import dev.inlay.Compression;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.Swar;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Version;
import dev.inlay.internal.io.ScratchFile;
import java.io.BufferedOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.util.AbstractList;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;

/// Writes the page indexes and the footer, with only one row group in memory at a time.
final class Footer {
  private final ParquetSchema schema;
  private final List<ParquetFile.Group> groups;
  private final ChunkLog log;
  private final Compression compression;

  /// For each row group, where its indexes start, and each chunk's column and offset index size.
  private final long[] indexStarts;

  private final List<int[]> indexSizes = new ArrayList<>();

  Footer(
      ParquetSchema schema, List<ParquetFile.Group> groups, ChunkLog log, Compression compression) {
    this.schema = schema;
    this.groups = groups;
    this.log = log;
    this.compression = compression;
    this.indexStarts = new long[groups.size()];
  }

  void write(ScratchFile file, Map<String, String> metadata) throws IOException {
    long rows = 0;
    boolean indexed = false;
    for (ParquetFile.Group group : groups) {
      rows += group.rows();
      indexed |= group.hasSeveralPages();
    }
    // Where each chunk is one page, an index only repeats the statistics. Some readers want it for
    // all chunks or for none.
    for (int group = 0; indexed && group < groups.size(); group++) {
      writeIndexes(group, file);
    }
    List<RowGroup> rowGroups =
        new AbstractList<>() {
          @Override
          public RowGroup get(int group) {
            return rowGroup(group);
          }

          @Override
          public int size() {
            return groups.size();
          }
        };
    FileMetaData footer = new FileMetaData(1, schema.elements(), rows, rowGroups);
    // parquet-java distrusts the statistics of a file whose writer is not named in this form.
    footer.setCreated_by("inlay version " + Version.NUMBER + " (build " + Version.NUMBER + ")");
    footer.setColumn_orders(
        Collections.nCopies(
            schema.leaves().size(), ColumnOrder.TYPE_ORDER(new TypeDefinedOrder())));
    for (Map.Entry<String, String> entry : metadata.entrySet()) {
      footer.addToKey_value_metadata(new KeyValue(entry.getKey()).setValue(entry.getValue()));
    }
    write(footer, file);
  }

  /// Ends a file with its footer.
  static void write(FileMetaData footer, ScratchFile file) throws IOException {
    long start = file.size();
    OutputStream out = new BufferedOutputStream(file, 64 << 10);
    Util.writeFileMetaData(footer, out);
    out.flush();
    if (file.size() - start > Integer.MAX_VALUE) {
      throw Failures.usage(
          "the Parquet footer would pass its limit of 2 GB. Give a larger --row-group-size.");
    }
    byte[] length = new byte[4];
    Swar.putInt(length, 0, (int) (file.size() - start));
    file.write(length, 0, 4);
    file.write(ParquetFile.MAGIC, 0, ParquetFile.MAGIC.length);
  }

  private void writeIndexes(int group, ScratchFile file) throws IOException {
    ByteBuilder bytes = new ByteBuilder();
    List<Chunk> chunks = log.get(group);
    int[] sizes = new int[2 * chunks.size()];
    long offset = groups.get(group).offset();
    for (int i = 0; i < chunks.size(); i++) {
      int start = bytes.size();
      ColumnIndex columnIndex = chunks.get(i).columnIndex();
      if (columnIndex != null) {
        Util.writeColumnIndex(columnIndex, bytes);
      }
      sizes[2 * i] = bytes.size() - start;
      Util.writeOffsetIndex(chunks.get(i).offsetIndex(offset), bytes);
      sizes[2 * i + 1] = bytes.size() - start - sizes[2 * i];
      offset += chunks.get(i).size();
    }
    indexStarts[group] = file.size();
    indexSizes.add(sizes);
    file.write(bytes.bytes(), 0, bytes.size());
  }

  private RowGroup rowGroup(int group) {
    long start = groups.get(group).offset();
    long offset = start;
    long indexOffset = indexStarts[group];
    long rawSize = 0;
    int[] sizes = indexSizes.isEmpty() ? null : indexSizes.get(group);
    List<ColumnChunk> columns = new ArrayList<>();
    for (Chunk chunk : log.get(group)) {
      int i = columns.size();
      ParquetSchema.Leaf leaf = schema.leaves().get(i);
      ColumnChunk column =
          new ColumnChunk(0)
              .setMeta_data(
                  chunk.metadata(leaf.type(), leaf.path(), PageCodec.idOf(compression), offset));
      if (sizes != null) {
        if (sizes[2 * i] > 0) {
          column.setColumn_index_offset(indexOffset).setColumn_index_length(sizes[2 * i]);
        }
        column
            .setOffset_index_offset(indexOffset + sizes[2 * i])
            .setOffset_index_length(sizes[2 * i + 1]);
        indexOffset += sizes[2 * i] + sizes[2 * i + 1];
      }
      columns.add(column);

      offset += chunk.size();
      rawSize += chunk.rawSize();
    }
    return new RowGroup(columns, rawSize, groups.get(group).rows())
        .setFile_offset(start)
        .setTotal_compressed_size(offset - start);
  }
}
