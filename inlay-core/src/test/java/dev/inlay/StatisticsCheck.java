package dev.inlay;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Objects;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.ColumnReader;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.EncodingStats;
import org.apache.parquet.column.impl.ColumnReadStoreImpl;
import org.apache.parquet.column.page.PageReadStore;
import org.apache.parquet.column.statistics.Statistics;
import org.apache.parquet.example.data.simple.convert.GroupRecordConverter;
import org.apache.parquet.hadoop.ParquetFileReader;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.apache.parquet.hadoop.metadata.ColumnChunkMetaData;
import org.apache.parquet.internal.column.columnindex.BoundaryOrder;
import org.apache.parquet.internal.column.columnindex.ColumnIndex;
import org.apache.parquet.internal.column.columnindex.OffsetIndex;
import org.apache.parquet.io.api.Binary;
import org.apache.parquet.schema.LogicalTypeAnnotation;
import org.apache.parquet.schema.MessageType;
import org.apache.parquet.schema.PrimitiveType;

/// Checks a file's statistics and page indexes against the values that parquet-java reads.
final class StatisticsCheck {
  private static final int LONGEST_EXACT_BOUND = 64;

  private StatisticsCheck() {}

  /// Returns the most pages that a chunk has.
  static int check(Path file) throws IOException {
    int mostPages = 1;
    try (ParquetFileReader reader = ParquetJava.open(file)) {
      MessageType schema = reader.getFileMetaData().getSchema();
      for (BlockMetaData block : reader.getRowGroups()) {
        PageReadStore pages = reader.readNextRowGroup();
        ColumnReadStoreImpl store =
            new ColumnReadStoreImpl(
                pages,
                new GroupRecordConverter(schema).getRootConverter(),
                schema,
                reader.getFileMetaData().getCreatedBy());
        for (ColumnChunkMetaData chunk : block.getColumns()) {
          OffsetIndex offsets = reader.readOffsetIndex(chunk);
          ColumnReader column =
              store.getColumnReader(schema.getColumnDescription(chunk.getPath().toArray()));
          checkChunk(
              chunk,
              readPages(column, chunk.getValueCount(), offsets),
              offsets != null,
              reader.readColumnIndex(chunk));
          if (offsets == null) {
            EncodingStats stats = chunk.getEncodingStats();
            assertThat(
                    stats.getDataEncodings().stream()
                        .mapToInt(stats::getNumDataPagesEncodedAs)
                        .sum())
                .isOne();
            continue;
          }
          int last = offsets.getPageCount() - 1;
          assertThat(offsets.getOffset(0)).isEqualTo(chunk.getFirstDataPageOffset());
          assertThat(offsets.getOffset(last) + offsets.getCompressedPageSize(last))
              .isEqualTo(chunk.getStartingPos() + chunk.getTotalSize());
          mostPages = Math.max(mostPages, last + 1);
        }
      }
    }
    return mostPages;
  }

  /// Returns the values of the rows that the offset index gives to each page, nulls included.
  private static List<List<Object>> readPages(
      ColumnReader column, long entries, OffsetIndex offsets) {
    ColumnDescriptor descriptor = column.getDescriptor();
    List<List<Object>> pages = new ArrayList<>();
    long row = 0;
    int pageCount = offsets == null ? 1 : offsets.getPageCount();
    for (long i = 0; i < entries; i++, column.consume()) {
      if (column.getCurrentRepetitionLevel() == 0) {
        if (pages.size() < pageCount
            && (row == 0 || offsets.getFirstRowIndex(pages.size()) == row)) {
          pages.add(new ArrayList<>());
        }
        row++;
      }
      pages
          .getLast()
          .add(
              column.getCurrentDefinitionLevel() < descriptor.getMaxDefinitionLevel()
                  ? null
                  : current(column));
    }
    assertThat(pages).hasSize(pageCount);
    return pages;
  }

  private static Object current(ColumnReader column) {
    return switch (column.getDescriptor().getPrimitiveType().getPrimitiveTypeName()) {
      case BOOLEAN -> column.getBoolean();
      case INT32 -> column.getInteger();
      case INT64 -> column.getLong();
      case DOUBLE -> column.getDouble();
      default -> column.getBinary().copy();
    };
  }

  private static void checkChunk(
      ColumnChunkMetaData chunk, List<List<Object>> pages, boolean indexed, ColumnIndex index) {
    PrimitiveType type = chunk.getPrimitiveType();
    List<Object> all = pages.stream().flatMap(List::stream).toList();
    Statistics<?> statistics = chunk.getStatistics();
    assertThat(chunk.getEncodings())
        .isSubsetOf(Encoding.PLAIN, Encoding.RLE, Encoding.RLE_DICTIONARY);
    assertThat(statistics.getNumNulls()).isEqualTo(all.stream().filter(Objects::isNull).count());
    if (LogicalTypeAnnotation.jsonType().equals(type.getLogicalTypeAnnotation())
        || all.contains(Double.NaN)) {
      return;
    }
    assertThat(statistics.hasNonNullValue()).isEqualTo(statistics.getNumNulls() < all.size());
    if (statistics.hasNonNullValue()) {
      checkBounds(type, all, statistics.getMinBytes(), statistics.getMaxBytes());
    }
    Statistics<?> previous = null;
    for (int page = 0; indexed && page < pages.size(); page++) {
      long nulls = pages.get(page).stream().filter(Objects::isNull).count();
      assertThat(index.getNullCounts().get(page)).isEqualTo(nulls);
      assertThat(index.getNullPages().get(page)).isEqualTo(nulls == pages.get(page).size());
      if (!index.getNullPages().get(page)) {
        Statistics<?> bounds =
            checkBounds(
                type,
                pages.get(page),
                bytes(index.getMinValues().get(page)),
                bytes(index.getMaxValues().get(page)));
        checkOrder(type, index.getBoundaryOrder(), previous, bounds);
        previous = bounds;
      }
    }
  }

  private static void checkOrder(
      PrimitiveType type, BoundaryOrder order, Statistics<?> previous, Statistics<?> next) {
    if (previous != null && order != BoundaryOrder.UNORDERED) {
      Comparator<Object> rising = type.comparator();
      Comparator<Object> claimed = order == BoundaryOrder.ASCENDING ? rising : rising.reversed();
      assertThat(claimed.compare(next.genericGetMin(), previous.genericGetMin())).isNotNegative();
      assertThat(claimed.compare(next.genericGetMax(), previous.genericGetMax())).isNotNegative();
    }
  }

  private static Statistics<?> checkBounds(
      PrimitiveType type, List<Object> values, byte[] min, byte[] max) {
    Statistics<?> bounds = Statistics.getBuilderForReading(type).withMin(min).withMax(max).build();
    Comparator<Object> order = type.comparator();
    Object least = values.stream().filter(Objects::nonNull).min(order).orElseThrow();
    Object greatest = values.stream().filter(Objects::nonNull).max(order).orElseThrow();
    assertThat(order.compare(bounds.genericGetMin(), least))
        .isBetween(isLoose(least) ? Integer.MIN_VALUE : 0, 0);
    assertThat(order.compare(bounds.genericGetMax(), greatest))
        .isBetween(0, isLoose(greatest) ? Integer.MAX_VALUE : 0);
    if (LogicalTypeAnnotation.stringType().equals(type.getLogicalTypeAnnotation())) {
      assertThat(new String(min, UTF_8).getBytes(UTF_8)).isEqualTo(min);
      assertThat(new String(max, UTF_8).getBytes(UTF_8)).isEqualTo(max);
    }
    return bounds;
  }

  private static boolean isLoose(Object value) {
    return (value instanceof Binary text && text.length() > LONGEST_EXACT_BOUND)
        || (value instanceof Double real && real == 0);
  }

  private static byte[] bytes(ByteBuffer buffer) {
    return Binary.fromConstantByteBuffer(buffer).getBytes();
  }
}
