package dev.inlay.internal.inspect;

import static java.util.Objects.requireNonNull;

import dev.inlay.Format;
import dev.inlay.Inspection;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.IntStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.DictionaryPageHeader;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Statistics;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/// Reads how a Parquet file is stored.
public final class Inspector {
  private static final Inspection.Statistics UNKNOWN = new Inspection.Statistics(null, null, null);

  private final FooterReader footer;
  private final @Nullable PageWalker pages;
  private final List<String> paths = new ArrayList<>();
  private final List<LeafType> types = new ArrayList<>();

  private Inspector(FooterReader footer, @Nullable PageWalker pages) {
    this.footer = footer;
    this.pages = pages;
  }

  public static Inspection inspect(Path file, Inspection.Depth depth) {
    if (Files.isDirectory(file)) {
      throw Failures.usage(Words.printable(file + " is a folder. Name one Parquet file in it."));
    }
    Format named = Format.ofOutput(file.toString());
    if (named != null && named != Format.PARQUET) {
      throw Failures.usage(
          Words.printable(
              "inspect is for Parquet, and "
                  + file
                  + " is named as "
                  + named.extension()
                  + ". `inlay schema` shows any format's columns."));
    }
    FooterReader footer = FooterReader.read(file, true);
    try (PageWalker pages =
        depth == Inspection.Depth.FOOTER
            ? null
            : new PageWalker(file, depth == Inspection.Depth.CHECKSUMS)) {
      return new Inspector(footer, pages).inspect();
    }
  }

  private Inspection inspect() {
    findLeaves();
    List<Inspection.RowGroup> groups = new ArrayList<>();
    for (RowGroup group : requireNonNull(footer.content().getRow_groups())) {
      groups.add(rowGroup(group, groups.size()));
    }
    long allBytes = groups.stream().mapToLong(Inspection.RowGroup::storedBytes).sum();
    List<Inspection.Leaf> leaves =
        IntStream.range(0, paths.size())
            .mapToObj(column -> leaf(column, groups, allBytes))
            .toList();
    return new Inspection(
        footer.file().toFile().length(),
        footer.bytes(),
        footer.content().getVersion(),
        Objects.toString(footer.content().getCreated_by(), ""),
        footer.content().getNum_rows(),
        footer.metadata(),
        leaves,
        groups);
  }

  /// The schema is a tree in depth-first order, under a root whose name is in no path.
  private void findLeaves() {
    List<SchemaElement> elements = requireNonNull(footer.content().getSchema());
    Deque<String> prefixes = new ArrayDeque<>();
    for (SchemaElement element : elements) {
      String path = prefixes.isEmpty() ? "" : prefixes.pop() + element.getName();
      for (int i = 0; i < element.getNum_children(); i++) {
        requireIntact(prefixes.size() < elements.size());
        prefixes.push(path.isEmpty() ? "" : path + ".");
      }
      if (element.getNum_children() == 0 && element.isSetType()) {
        paths.add(path);
        types.add(new LeafType(element));
      }
    }
  }

  private void requireIntact(boolean holds) {
    if (!holds) {
      throw Failures.damaged(
          Words.printable(footer.file().toString()),
          "its footer is damaged, or its columns are encrypted");
    }
  }

  private Inspection.Leaf leaf(int column, List<Inspection.RowGroup> groups, long allBytes) {
    long stored = 0;
    long uncompressed = 0;
    Set<String> codecs = new TreeSet<>();
    Set<String> encodings = new TreeSet<>();
    for (Inspection.RowGroup group : groups) {
      Inspection.ColumnChunk chunk = group.chunks().get(column);
      stored += chunk.storedBytes();
      uncompressed += chunk.uncompressedBytes();
      codecs.add(chunk.codec());
      encodings.addAll(chunk.encodings());
    }
    LeafType type = types.get(column);
    return new Inspection.Leaf(
        paths.get(column),
        type.physical().name(),
        type.logical(),
        stored,
        uncompressed,
        (double) stored / Math.max(1, allBytes),
        List.copyOf(codecs),
        List.copyOf(encodings));
  }

  private Inspection.RowGroup rowGroup(RowGroup group, int number) {
    requireIntact(group.getColumnsSize() == paths.size());
    List<Inspection.ColumnChunk> chunks = new ArrayList<>();
    for (ColumnChunk chunk : requireNonNull(group.getColumns())) {
      requireIntact(chunk.isSetMeta_data());
      ColumnMetaData stored = requireNonNull(chunk.getMeta_data());
      LeafType type = types.get(chunks.size());
      List<String> encodings =
          requireNonNull(stored.getEncodings()).stream().map(String::valueOf).toList();
      chunks.add(
          new Inspection.ColumnChunk(
              paths.get(chunks.size()),
              PageWalker.startOf(stored),
              stored.getTotal_compressed_size(),
              stored.getTotal_uncompressed_size(),
              stored.getNum_values(),
              String.valueOf(stored.getCodec()),
              encodings,
              statistics(stored.getStatistics(), type),
              pagesOf(chunk, number, type)));
    }
    return new Inspection.RowGroup(
        group.getNum_rows(),
        chunks.stream().mapToLong(Inspection.ColumnChunk::storedBytes).sum(),
        chunks.stream().mapToLong(Inspection.ColumnChunk::uncompressedBytes).sum(),
        chunks);
  }

  /// The older `min` and `max` are of a signed order, which means nothing for bytes.
  private static Inspection.Statistics statistics(@Nullable Statistics given, LeafType type) {
    if (given == null) {
      return UNKNOWN;
    }
    boolean usesOld =
        !given.isSetMin_value()
            && type.physical() != Type.BYTE_ARRAY
            && type.physical() != Type.FIXED_LEN_BYTE_ARRAY
            && !type.logical().startsWith("UINT");
    return new Inspection.Statistics(
        type.spell(usesOld ? given.getMin() : given.getMin_value()),
        type.spell(usesOld ? given.getMax() : given.getMax_value()),
        given.isSetNull_count() ? given.getNull_count() : null);
  }

  /// A page's statistics are in its header or the chunk's index, or else it is the chunk's only
  /// one.
  private List<Inspection.Page> pagesOf(ColumnChunk chunk, int group, LeafType type) {
    List<Inspection.Page> found = new ArrayList<>();
    if (pages != null) {
      ColumnMetaData stored = requireNonNull(chunk.getMeta_data());
      Deque<Inspection.Statistics> indexed = readIndex(chunk, type);
      pages.walk(stored, group, page -> found.add(page(page, stored, indexed, type)));
    }
    return found;
  }

  private static Inspection.Page page(
      PageWalker.Found page,
      ColumnMetaData chunk,
      Deque<Inspection.Statistics> indexed,
      LeafType type) {
    PageHeader header = page.header();
    DataPageHeader first = header.getData_page_header();
    DataPageHeaderV2 second = header.getData_page_header_v2();
    DictionaryPageHeader dictionary = header.getDictionary_page_header();
    Object encoding =
        first != null
            ? first.getEncoding()
            : second != null
                ? second.getEncoding()
                : dictionary != null ? dictionary.getEncoding() : "";
    int values =
        first != null
            ? first.getNum_values()
            : second != null
                ? second.getNum_values()
                : dictionary != null ? dictionary.getNum_values() : 0;
    Inspection.Statistics statistics = UNKNOWN;
    if (first != null || second != null) {
      Statistics own =
          first != null ? first.getStatistics() : requireNonNull(second).getStatistics();
      statistics =
          !indexed.isEmpty()
              ? indexed.removeFirst()
              : statistics(
                  own == null && values == chunk.getNum_values() ? chunk.getStatistics() : own,
                  type);
    }
    Boolean matches = page.matches();
    Inspection.Checksum checksum =
        !header.isSetCrc()
            ? Inspection.Checksum.ABSENT
            : matches == null
                ? Inspection.Checksum.UNCHECKED
                : matches ? Inspection.Checksum.MATCHES : Inspection.Checksum.DIFFERS;
    long headerBytes = page.bytes() - header.getCompressed_page_size();
    return new Inspection.Page(
        String.valueOf(header.getType()),
        String.valueOf(encoding),
        page.offset(),
        page.bytes(),
        headerBytes + header.getUncompressed_page_size(),
        values,
        checksum,
        statistics);
  }

  private Deque<Inspection.Statistics> readIndex(ColumnChunk chunk, LeafType type) {
    Deque<Inspection.Statistics> all = new ArrayDeque<>();
    if (!chunk.isSetColumn_index_offset()) {
      return all;
    }
    try (FileChannel channel = FileChannel.open(footer.file())) {
      ColumnIndex index =
          Util.readColumnIndex(FooterReader.streamAt(channel, chunk.getColumn_index_offset()));
      for (int page = 0; page < index.getNull_pagesSize(); page++) {
        boolean isAllNull = requireNonNull(index.getNull_pages()).get(page);
        all.add(
            new Inspection.Statistics(
                isAllNull
                    ? null
                    : type.spell(bytesOf(requireNonNull(index.getMin_values()).get(page))),
                isAllNull
                    ? null
                    : type.spell(bytesOf(requireNonNull(index.getMax_values()).get(page))),
                index.getNull_counts() == null ? null : index.getNull_counts().get(page)));
      }
      return all;
    } catch (IOException | RuntimeException e) {
      throw Failures.damaged(
          Words.printable(footer.file().toString()), "a page index is damaged", e);
    }
  }

  private static byte[] bytesOf(ByteBuffer buffer) {
    byte[] bytes = new byte[buffer.remaining()];
    buffer.duplicate().get(bytes);
    return bytes;
  }
}
