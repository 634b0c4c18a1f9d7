package dev.inlay.internal.parquet;

import static java.util.Objects.requireNonNull;

import dev.inlay.Compression;
import dev.inlay.internal.batch.Presence;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.Swar;
import java.io.IOException;
import java.util.ArrayList;
import java.util.List;
import java.util.zip.CRC32;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.Encoding;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.PageType;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/// Cuts one leaf into pages, and encodes and compresses them. One per worker.
final class ChunkEncoder implements AutoCloseable {
  /// Large enough that most dictionary chunks are one page, whose bounds are the dictionary's.
  private static final int PAGE_BYTES = 1 << 20;

  private final PageCodec codec;
  private final ByteBuilder page = new ByteBuilder();
  private final CRC32 checksum = new CRC32();
  private long rawSize;

  /// The levels and values of one page. It starts at a row, as the offset index requires.
  private record Cut(int from, int to, int firstValue, int endValue, int rows) {}

  ChunkEncoder(Compression compression) {
    this.codec = new PageCodec(compression);
  }

  Chunk encode(LeafData leaf, boolean allowsDictionary, ByteBuilder out) throws IOException {
    rawSize = 0;
    boolean coded =
        allowsDictionary
            && leaf.dictionaryPays()
            && !(codec.findsRepeats() && leaf.repeatsInShortRuns());
    int dictionarySize = coded ? writeDictionary(leaf.values(), out) : 0;
    List<Page> pages = new ArrayList<>();
    int row = 0;
    for (Cut cut = new Cut(0, 0, 0, 0, 0); cut.to < leaf.levels().size(); row += cut.rows) {
      cut = nextCut(leaf, coded, cut);
      pages.add(writePage(leaf, coded, cut, row, out));
    }
    return Chunk.of(dictionarySize, rawSize, pages, leaf.values());
  }

  private int writeDictionary(Values values, ByteBuilder out) throws IOException {
    page.setSize(0);
    values.writePlain(null, 0, values.size(), page);
    DictionaryPageHeader header = new DictionaryPageHeader(values.size(), Encoding.PLAIN);
    return flush(
        new PageHeader().setType(PageType.DICTIONARY_PAGE).setDictionary_page_header(header), out);
  }

  private static Cut nextCut(LeafData leaf, boolean coded, Cut last) {
    Levels levels = leaf.levels();
    int wanted =
        coded
            ? (int) Math.min(leaf.count(), last.endValue + 8L * PAGE_BYTES / leaf.idWidth())
            : leaf.values().pageEnd(leaf.ids(), last.endValue, leaf.count(), PAGE_BYTES);
    if (wanted == leaf.count()) {
      // No page follows, so nothing needs this one's rows.
      return new Cut(last.to, levels.size(), last.endValue, wanted, 0);
    }
    if (levels.repetition() == null && levels.definition() == null) {
      int row = levels.rows() == null ? wanted : levels.rows().slotOf(wanted);
      return new Cut(last.to, row, last.endValue, wanted, row - last.to);
    }
    int at = last.to;
    int value = last.endValue;
    int rows = 0;
    for (; at < levels.size() && (value < wanted || !levels.startsRow(at)); at++) {
      value += levels.hasValue(at) ? 1 : 0;
      rows += levels.startsRow(at) ? 1 : 0;
    }
    return new Cut(last.to, at, last.endValue, value, rows);
  }

  private Page writePage(LeafData leaf, boolean coded, Cut cut, int firstRow, ByteBuilder out)
      throws IOException {
    Levels levels = leaf.levels();
    Values values = leaf.values();
    page.setSize(0);
    if (levels.maxRepetition() > 0) {
      writeLevels(levels.repetition(), null, levels.maxRepetition(), cut);
    }
    if (levels.maxDefinition() > 0) {
      writeLevels(levels.definition(), levels.rows(), levels.maxDefinition(), cut);
    }
    if (coded) {
      int width = codec.storedWidth(leaf.idWidth());
      page.write(width);
      Hybrid.encode(requireNonNull(leaf.ids()), cut.firstValue, cut.endValue, width, page);
    } else {
      values.writePlain(leaf.ids(), cut.firstValue, cut.endValue, page);
    }
    DataPageHeader header =
        new DataPageHeader(
            cut.to - cut.from,
            coded ? Encoding.RLE_DICTIONARY : Encoding.PLAIN,
            Encoding.RLE,
            Encoding.RLE);
    int size = flush(new PageHeader().setType(PageType.DATA_PAGE).setData_page_header(header), out);
    int count = cut.endValue - cut.firstValue;
    Bounds bounds = leaf.bounds(cut.firstValue, cut.endValue);

    return new Page(
        size,
        firstRow,
        count,
        cut.to - cut.from - count,
        values.countNans(leaf.ids(), cut.firstValue, cut.endValue),
        bounds);
  }

  private void writeLevels(
      char @Nullable [] levels, @Nullable Presence rows, int highest, Cut cut) {
    int lengthAt = page.size();
    page.reserve(4);
    page.setSize(lengthAt + 4);
    if (rows != null && cut.endValue - cut.firstValue < cut.to - cut.from) {
      Hybrid.encodePresence(rows, cut.from, cut.to, page);
    } else if (levels == null) {
      Hybrid.writeRun(highest, cut.to - cut.from, Hybrid.widthOf(highest), page);
    } else {
      Hybrid.encode(levels, cut.from, cut.to, Hybrid.widthOf(highest), page);
    }
    Swar.putInt(page.bytes(), lengthAt, page.size() - lengthAt - 4);
  }

  /// Returns the stored size of the page with its header.
  private int flush(PageHeader header, ByteBuilder out) throws IOException {
    ByteBuilder stored = codec.compress(page);
    checksum.reset();
    checksum.update(stored.bytes(), 0, stored.size());
    header
        .setUncompressed_page_size(page.size())
        .setCompressed_page_size(stored.size())
        .setCrc((int) checksum.getValue());
    int start = out.size();
    Util.writePageHeader(header, out);
    rawSize += out.size() - start + page.size();
    out.write(stored.bytes(), 0, stored.size());
    return out.size() - start;
  }

  @Override
  public void close() {
    codec.close();
  }
}
