package dev.inlay.internal.parquet;

import java.nio.ByteBuffer;
import java.util.List;
import org.apache.parquet.format.BoundaryOrder;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.PageEncodingStats;
import org.apache.parquet.format.PageLocation;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.jspecify.annotations.Nullable;

/// What the footer needs of one column chunk. It names no column and no place in a file, so the
/// chunk can be copied to another file under a later schema.
///
/// @param dictionarySize the stored size of the dictionary page, or 0
/// @param rawSize the size of all pages before compression
/// @param order whether the pages' bounds rise or fall
record Chunk(
    int dictionarySize,
    long rawSize,
    List<Page> pages,
    @Nullable Bounds bounds,
    BoundaryOrder order) {

  static Chunk of(int dictionarySize, long rawSize, List<Page> pages, Values values) {
    Bounds all = null;
    Bounds previous = null;
    boolean rising = true;
    boolean falling = true;
    boolean bounded = true;
    for (Page page : pages) {
      Bounds bounds = page.bounds();
      bounded &= bounds != null || page.values() == 0;
      if (bounds != null && previous != null) {
        int minStep = values.compare(bounds.min(), previous.min());
        int maxStep = values.compare(bounds.max(), previous.max());
        rising &= minStep >= 0 && maxStep >= 0;
        falling &= minStep <= 0 && maxStep <= 0;
      }
      if (bounds != null) {
        all = all == null ? bounds : all.union(bounds, values);
        previous = bounds;
      }
    }
    BoundaryOrder order =
        rising
            ? BoundaryOrder.ASCENDING
            : falling ? BoundaryOrder.DESCENDING : BoundaryOrder.UNORDERED;
    return new Chunk(dictionarySize, rawSize, pages, bounded ? all : null, order);
  }

  int size() {
    int size = dictionarySize;
    for (Page page : pages) {
      size += page.size();
    }
    return size;
  }

  ColumnMetaData metadata(Type type, List<String> path, CompressionCodec codec, long offset) {
    long entries = 0;
    long nulls = 0;
    long nans = 0;
    for (Page page : pages) {
      entries += page.values() + page.nulls();
      nulls += page.nulls();
      nans += page.nans();
    }
    Statistics statistics = new Statistics().setNull_count(nulls);
    if (nans >= 0) {
      statistics.setNan_count(nans);
    }
    if (bounds != null) {
      statistics.setMin_value(bounds.min()).setIs_min_value_exact(bounds.exactMin());
      statistics.setMax_value(bounds.max()).setIs_max_value_exact(bounds.exactMax());
    }
    boolean coded = dictionarySize > 0;
    List<Encoding> encodings =
        coded
            ? List.of(Encoding.PLAIN, Encoding.RLE, Encoding.RLE_DICTIONARY)
            : List.of(Encoding.PLAIN, Encoding.RLE);
    ColumnMetaData metadata =
        new ColumnMetaData(
            type, encodings, path, codec, entries, rawSize, size(), offset + dictionarySize);
    if (coded) {
      metadata.setDictionary_page_offset(offset);
      metadata.addToEncoding_stats(
          new PageEncodingStats(PageType.DICTIONARY_PAGE, Encoding.PLAIN, 1));
    }
    metadata.addToEncoding_stats(
        new PageEncodingStats(
            PageType.DATA_PAGE, coded ? Encoding.RLE_DICTIONARY : Encoding.PLAIN, pages.size()));
    return metadata.setStatistics(statistics);
  }

  /// Returns null if a page has values but no bounds, which the index cannot express.
  @Nullable ColumnIndex columnIndex() {
    ColumnIndex index = new ColumnIndex().setBoundary_order(order);
    for (Page page : pages) {
      Bounds pageBounds = page.bounds();
      if (pageBounds == null && page.values() > 0) {
        return null;
      }
      index.addToNull_pages(pageBounds == null);
      index.addToMin_values(ByteBuffer.wrap(pageBounds == null ? new byte[0] : pageBounds.min()));
      index.addToMax_values(ByteBuffer.wrap(pageBounds == null ? new byte[0] : pageBounds.max()));
      index.addToNull_counts(page.nulls());
      if (page.nans() >= 0) {
        index.addToNan_counts(page.nans());
      }
    }
    return index;
  }

  OffsetIndex offsetIndex(long offset) {
    OffsetIndex index = new OffsetIndex();
    long position = offset + dictionarySize;
    for (Page page : pages) {
      index.addToPage_locations(new PageLocation(position, page.size(), page.firstRow()));
      position += page.size();
    }
    return index;
  }
}
