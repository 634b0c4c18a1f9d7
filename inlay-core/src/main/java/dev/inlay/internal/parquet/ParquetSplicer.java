package dev.inlay.internal.parquet;

import static java.util.Objects.requireNonNull;

import dev.inlay.Compression;
import dev.inlay.internal.batch.Vector;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.inspect.FooterReader;
import dev.inlay.internal.inspect.PageWalker;
import dev.inlay.internal.io.Output;
import dev.inlay.internal.io.ScratchFile;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.function.UnaryOperator;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.parquet.format.ColumnChunk;
import org.apache.parquet.format.ColumnIndex;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.ColumnOrder;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.OffsetIndex;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.format.TypeDefinedOrder;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/// Writes a Parquet file whose chunks are copied from another, with their indexes and Bloom
/// filters, or else encoded anew under that one's schema.
public final class ParquetSplicer implements AutoCloseable {
  /// These left a dictionary page's header out of its chunk's size (PARQUET-816).
  private static final Pattern MISSTATES_SIZES =
      Pattern.compile("parquet-mr( version 1\\.[0-2]\\..*| \\(.*)?");

  /// A top-level column of the new file.
  ///
  /// @param firstLeaf where its chunks start in the old file's row groups, or -1 if it is new
  public record Field(SchemaTree tree, int firstLeaf) {}

  private final Path file;
  private final FileMetaData old;
  private final List<Field> fields;
  private final FileChannel channel;
  private final Output output;
  private final ScratchFile draft;

  /// Indexes and filters wait here, and are known by their places in it until the end.
  private final ScratchFile tail;

  private final Compression compression;
  private final ChunkEncoder pages;
  private final StoredEncoder encoder;
  private final ByteBuilder bytes = new ByteBuilder();
  private final boolean isIndexed;
  private final List<RowGroup> groups = new ArrayList<>();
  private List<ColumnChunk> chunks = new ArrayList<>();

  /// Starts the new file.
  ///
  /// @param coder gives a leaf a dictionary where that pays
  public ParquetSplicer(
      Path file, FileMetaData old, List<Field> fields, Output output, UnaryOperator<Vector> coder) {
    List<ColumnChunk> all =
        requireNonNull(old.getRow_groups()).stream()
            .flatMap(group -> requireNonNull(group.getColumns()).stream())
            .toList();
    if (old.isSetEncryption_algorithm()
        || all.stream()
            .anyMatch(
                chunk ->
                    !chunk.isSetMeta_data()
                        || !Objects.toString(chunk.getFile_path(), "").isEmpty())
        || MISSTATES_SIZES.matcher(Objects.toString(old.getCreated_by(), "")).matches()) {
      throw Failures.badData(
          Words.printable(file.toString()),
          "its chunks are encrypted, in other files or of misstated size, and cannot be copied",
          "Convert the file first");
    }
    this.file = file;
    this.old = old;
    this.fields = fields;
    this.output = output;
    this.isIndexed = all.stream().anyMatch(ColumnChunk::isSetOffset_index_offset);
    this.compression =
        Stream.of(Compression.SNAPPY, Compression.GZIP, Compression.NONE)
            .filter(
                codec ->
                    !all.isEmpty()
                        && PageCodec.idOf(codec)
                            == requireNonNull(all.getFirst().getMeta_data()).getCodec())
            .findFirst()
            .orElse(Compression.ZSTD);
    this.draft = output.newDraft();
    this.tail = output.newScratch();
    this.encoder = new StoredEncoder(coder, this::encode);
    draft.write(ParquetFile.MAGIC, 0, ParquetFile.MAGIC.length);
    try {
      this.channel = FileChannel.open(file);
    } catch (IOException e) {
      throw Failures.io("read", file, e);
    }
    this.pages = new ChunkEncoder(compression);
  }

  /// Adds a row group.
  ///
  /// @param from the one that it takes the place of, or null
  /// @param fresh for each field its values, or null to copy its chunks
  public void add(@Nullable RowGroup from, long rows, List<@Nullable Vector> fresh) {
    long start = draft.size();
    chunks = new ArrayList<>();
    boolean keepsOrder = true;
    try {
      for (int i = 0; i < fields.size(); i++) {
        Vector values = fresh.get(i);
        Field field = fields.get(i);
        keepsOrder &= field.firstLeaf < 0 || (values == null && field.firstLeaf == chunks.size());
        if (values != null) {
          encoder.add(values, field.tree, Levels.ofRows(Math.toIntExact(rows)));
        }
        for (int leaf = 0; values == null && leaf < field.tree.leafCount(); leaf++) {
          copy(
              requireNonNull(requireNonNull(from).getColumns())
                  .get(field.firstLeaf + leaf)
                  .deepCopy(),
              field.tree.name());
        }
      }
    } catch (IOException e) {
      throw Failures.io("read", file, e);
    }
    RowGroup group =
        new RowGroup(
            chunks,
            chunks.stream()
                .mapToLong(
                    chunk -> requireNonNull(chunk.getMeta_data()).getTotal_uncompressed_size())
                .sum(),
            rows);
    if (from != null
        && keepsOrder
        && from.getColumnsSize()
            == fields.stream()
                .filter(field -> field.firstLeaf >= 0)
                .mapToInt(field -> field.tree.leafCount())
                .sum()) {
      group.setSorting_columns(from.getSorting_columns());
    }
    groups.add(group.setFile_offset(start).setTotal_compressed_size(draft.size() - start));
    draft.syncInBackground();
  }

  private void encode(LeafData data, Type type, List<String> path) throws IOException {
    bytes.setSize(0);
    Chunk encoded = pages.encode(data, type != Type.BOOLEAN, bytes);
    long start = draft.size();
    draft.write(bytes.bytes(), 0, bytes.size());
    ColumnChunk chunk =
        new ColumnChunk(0)
            .setMeta_data(encoded.metadata(type, path, PageCodec.idOf(compression), start));
    chunks.add(chunk);
    addIndexes(
        chunk,
        isIndexed ? encoded.columnIndex() : null,
        isIndexed ? encoded.offsetIndex(start) : null);
  }

  private void copy(ColumnChunk chunk, String name) throws IOException {
    ColumnMetaData stored = requireNonNull(chunk.getMeta_data());
    long start = PageWalker.startOf(stored);
    long shift = draft.size() - start;
    draft.copyFrom(channel, start, stored.getTotal_compressed_size());
    requireNonNull(stored.getPath_in_schema()).set(0, name);
    stored
        .setData_page_offset(Math.max(start, stored.getData_page_offset()) + shift)
        .unsetIndex_page_offset();
    if (stored.getDictionary_page_offset() > 0) {
      stored.setDictionary_page_offset(stored.getDictionary_page_offset() + shift);
    }
    if (stored.isSetBloom_filter_offset()) {
      copyBloomFilter(stored);
    }
    OffsetIndex places =
        chunk.isSetOffset_index_offset()
            ? Util.readOffsetIndex(FooterReader.streamAt(channel, chunk.getOffset_index_offset()))
            : null;
    if (places != null) {
      requireNonNull(places.getPage_locations())
          .forEach(page -> page.setOffset(page.getOffset() + shift));
    }
    if (chunk.isSetColumn_index_offset()) {
      long place = tail.size();
      tail.copyFrom(channel, chunk.getColumn_index_offset(), chunk.getColumn_index_length());
      chunk.setColumn_index_offset(place);
    }
    chunks.add(chunk.setFile_offset(0));
    addIndexes(chunk, null, places);
  }

  private void copyBloomFilter(ColumnMetaData stored) throws IOException {
    BoundedInputStream header =
        BoundedInputStream.builder()
            .setInputStream(FooterReader.streamAt(channel, stored.getBloom_filter_offset()))
            .get();
    long length = Util.readBloomFilterHeader(header).getNumBytes() + header.getCount();
    long place = tail.size();
    tail.copyFrom(channel, stored.getBloom_filter_offset(), length);
    stored.setBloom_filter_offset(place);
  }

  private void addIndexes(
      ColumnChunk chunk, @Nullable ColumnIndex bounds, @Nullable OffsetIndex places)
      throws IOException {
    bytes.setSize(0);
    if (bounds != null) {
      Util.writeColumnIndex(bounds, bytes);
      chunk.setColumn_index_offset(tail.size()).setColumn_index_length(bytes.size());
    }
    if (places != null) {
      int before = bytes.size();
      Util.writeOffsetIndex(places, bytes);
      chunk
          .setOffset_index_offset(tail.size() + before)
          .setOffset_index_length(bytes.size() - before);
    }
    tail.write(bytes.bytes(), 0, bytes.size());
  }

  public long rows() {
    return groups.stream().mapToLong(RowGroup::getNum_rows).sum();
  }

  /// Writes the footer, and publishes the file.
  public void finish(Map<String, String> metadata) {
    long shift = draft.size();
    draft.copyFrom(tail, 0, tail.size());
    groups.forEach(
        group -> requireNonNull(group.getColumns()).forEach(chunk -> shiftTail(chunk, shift)));
    List<SchemaElement> schema =
        new ArrayList<>(
            List.of(
                requireNonNull(old.getSchema())
                    .getFirst()
                    .deepCopy()
                    .setNum_children(fields.size())));
    List<ColumnOrder> orders = new ArrayList<>();
    for (Field field : fields) {
      field.tree.addTo(schema);
      for (int leaf = 0; leaf < field.tree.leafCount() && old.isSetColumn_orders(); leaf++) {
        ColumnOrder order =
            field.firstLeaf < 0
                ? null
                : requireNonNull(old.getColumn_orders()).get(field.firstLeaf + leaf);
        orders.add(
            order != null && order.isSet()
                ? order
                : ColumnOrder.TYPE_ORDER(new TypeDefinedOrder()));
      }
    }
    FileMetaData footer =
        new FileMetaData(old.getVersion(), schema, rows(), groups)
            .setCreated_by(old.getCreated_by())
            .setColumn_orders(orders.isEmpty() ? null : orders);
    Map<String, KeyValue> before = new HashMap<>();
    Objects.requireNonNullElse(old.getKey_value_metadata(), List.<KeyValue>of())
        .forEach(pair -> before.put(pair.getKey(), pair));
    metadata.forEach(
        (key, value) ->
            footer.addToKey_value_metadata(
                value.isEmpty() && before.containsKey(key)
                    ? before.get(key)
                    : new KeyValue(key).setValue(value)));
    try {
      Footer.write(footer, draft);
    } catch (IOException e) {
      throw new UncheckedIOException("a draft reports its own failures", e);
    }
    output.publish(draft);
  }

  private static void shiftTail(ColumnChunk chunk, long shift) {
    if (chunk.isSetColumn_index_offset()) {
      chunk.setColumn_index_offset(chunk.getColumn_index_offset() + shift);
    }
    if (chunk.isSetOffset_index_offset()) {
      chunk.setOffset_index_offset(chunk.getOffset_index_offset() + shift);
    }
    ColumnMetaData copied = requireNonNull(chunk.getMeta_data());
    if (copied.isSetBloom_filter_offset()) {
      copied.setBloom_filter_offset(copied.getBloom_filter_offset() + shift);
    }
  }

  @Override
  public void close() {
    try (channel;
        pages) {
      groups.clear();
    } catch (IOException e) {
      throw Failures.io("close", file, e);
    }
  }
}
