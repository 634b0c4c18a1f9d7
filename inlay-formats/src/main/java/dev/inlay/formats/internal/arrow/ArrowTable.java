package dev.inlay.formats.internal.arrow;

import dev.inlay.Column;
import dev.inlay.Compression;
import dev.inlay.InlayException;
import dev.inlay.WriteOptions;
import dev.inlay.internal.arrow.ArrowData;
import dev.inlay.internal.arrow.ArrowField;
import dev.inlay.internal.arrow.BatchBuilder;
import dev.inlay.internal.arrow.MappedTable;
import dev.inlay.internal.batch.BatchSource;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.PandasIndex;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.stored.StoredFormat;
import dev.inlay.internal.stored.StoredTable;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.channels.FileChannel;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;

/// An Arrow file or stream, mapped into memory. Only the buffers of wanted columns are touched.
final class ArrowTable implements StoredTable.Typed, MappedTable {
  private final StoredFormat.Request request;
  private final Arena mapping;
  private final ArrowIndex index;
  private final List<String> names;

  /// Where the file has each field of [#schema].
  private final List<Integer> positions = new ArrayList<>();

  private final ArrowField schema;
  private final List<Column> columns;

  private ArrowTable(StoredFormat.Request request, Arena mapping, MemorySegment file) {
    this.request = request;
    this.mapping = mapping;
    this.index = new ArrowIndex(file, request.name(), request.notes());
    List<String> given = new ArrayList<>();
    for (IpcField field : index.fields) {
      given.add(field.type().name());
    }
    if (given.isEmpty()) {
      throw Failures.badData(
          request.name(), "it has no columns", "Check the program that writes it");
    }
    this.names = ColumnNames.unique(given, "", request.notes());
    PandasIndex pandas = PandasIndex.in(index.metadata);
    if (pandas != null) {
      request
          .notes()
          .add(NoteKind.INDEX_LEFT, Words.quote(pandas.name()) + " of " + request.name());
    }
    List<ArrowField> wanted = new ArrayList<>();
    for (int position = 0; position < names.size(); position++) {
      ArrowField type = index.fields.get(position).type();
      if (request.columns().test(names.get(position))) {
        positions.add(position);
        wanted.add(
            new ArrowField(
                names.get(position),
                type.format(),
                type.extension(),
                type.dictionary(),
                type.children()));
      }
    }
    this.schema = ArrowField.structOf(wanted);
    this.columns = new BatchBuilder(schema, false, request.notes()).columns();
  }

  @SuppressWarnings("MustBeClosedChecker") // The table closes its mapping.
  static ArrowTable open(StoredFormat.Request request) {
    Arena mapping = Arena.ofShared();
    try (FileChannel channel = FileChannel.open(request.file())) {
      MemorySegment file = channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), mapping);
      return checking(request.name(), () -> new ArrowTable(request, mapping, file));
    } catch (IOException | RuntimeException e) {
      mapping.close();
      throw e instanceof IOException cause
          ? Failures.io("read", request.name(), cause)
          : (RuntimeException) e;
    }
  }

  @Override
  public <T> T checking(Supplier<T> step) {
    return checking(request.name(), step);
  }

  /// Flatbuffers has no verifier in Java, so damage shows as whatever following it runs into.
  private static <T> T checking(String name, Supplier<T> step) {
    try {
      return step.get();
    } catch (InlayException e) {
      throw e;
    } catch (RuntimeException e) {
      throw Failures.damaged(name, "this is not Arrow, or it is cut off or damaged", e);
    } catch (InternalError _) {
      // So the JVM reports a mapped page that the file no longer has.
      throw Failures.changedWhileRead(name);
    }
  }

  StoredFormat.Rewriting rewriting() {
    return new StoredFormat.Rewriting(
        WriteOptions.defaults()
            .withCompression(index.isCompressed ? Compression.LZ4 : Compression.NONE),
        schema.children().stream()
            .filter(ArrowTable::wouldChange)
            .map(field -> "the Arrow type of " + Words.quote(field.name()))
            .toList(),
        List.of());
  }

  /// Whether a field has more to its type than Inlay writes. Wide offsets and views are only
  /// layouts.
  private static boolean wouldChange(ArrowField field) {
    return field.dictionary() != null
        || !(field.extension().isEmpty() || field.extension().equals("arrow.json"))
        || !field
            .format()
            .matches("[bcsilfguUzZ]|v[uz]|d:\\d+,\\d+(,128)?|tdD|tt[un]|ts[un]:(UTC)?|\\+[lLsm]")
        || field.children().stream().anyMatch(ArrowTable::wouldChange);
  }

  @Override
  public List<String> names() {
    return names;
  }

  @Override
  public Map<String, String> metadata() {
    return index.metadata;
  }

  @Override
  public ArrowField schema() {
    return schema;
  }

  @Override
  public boolean isInPlace() {
    return !index.isCompressed;
  }

  @Override
  public int batchCount() {
    return index.batches.size();
  }

  @Override
  public long rowsOf(int batch) {
    return index.batches.get(batch).rows();
  }

  @Override
  public ArrowData batch(int batch, List<Integer> fields) {
    Map<Integer, Integer> places = new HashMap<>();
    for (int place = 0; place < fields.size(); place++) {
      places.put(positions.get(fields.get(place)), place);
    }
    ArrowData[] arrays = new ArrowData[fields.size()];
    BatchDecoder decoder = index.decoderOf(index.batches.get(batch));
    for (int position = 0; position < index.fields.size(); position++) {
      Integer place = places.get(position);
      if (place == null) {
        decoder.skip(index.fields.get(position));
      } else {
        arrays[place] = decoder.next(index.fields.get(position));
      }
    }
    return ArrowData.structOf(rowsOf(batch), List.of(arrays));
  }

  @Override
  public void release(int batch) {
    ArrowIndex.release(index.batches.get(batch).body());
  }

  @Override
  public BatchSource batches(int rows, long bytes) {
    return new ArrowBatches(
        this,
        columns,
        request.rows(),
        rows > 0 ? rows : Integer.MAX_VALUE,
        rows > 0 ? Limits.RANGE_BYTES : bytes);
  }

  @Override
  public void close() {
    mapping.close();
  }
}
