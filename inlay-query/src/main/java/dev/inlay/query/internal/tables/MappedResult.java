package dev.inlay.query.internal.tables;

import dev.inlay.internal.arrow.ArrowCheck;
import dev.inlay.internal.arrow.ArrowData;
import dev.inlay.internal.arrow.ArrowField;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Notes;
import dev.inlay.query.internal.duck.CExport;
import dev.inlay.query.internal.duck.Releases;
import dev.inlay.query.internal.sql.Needs;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.util.List;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.apache.arrow.c.ArrowArray;
import org.apache.arrow.c.ArrowSchema;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;
import org.jspecify.annotations.Nullable;

/// The batches of an Arrow file, as vectors whose memory is the mapped file itself. The mapping
/// lasts until the reader and the last of those vectors are closed.
public final class MappedResult extends ArrowReader {
  private static final int CHECKED_ROWS = 16 << 10;

  private final InPlace file;
  private final List<Integer> fields;
  private final ArrowField schema;
  private final ArrowCheck check = new ArrowCheck();
  private final AtomicInteger holders = new AtomicInteger(1);
  private int nextBatch;
  private boolean closed;

  private MappedResult(InPlace file, List<Integer> fields, BufferAllocator allocator) {
    super(allocator);
    this.file = file;
    this.fields = fields;
    this.schema =
        ArrowField.structOf(fields.stream().map(file.mapped().schema().children()::get).toList());
  }

  /// Returns null unless the input is such a file, and has these columns.
  ///
  /// @param columns null for all
  public static @Nullable ArrowReader of(
      Binding binding, @Nullable List<String> columns, BufferAllocator allocator, Notes notes) {
    List<String> folded =
        columns == null ? List.of() : columns.stream().map(ColumnNames::fold).toList();
    InPlace file =
        InPlace.open(Listing.of(binding), new Needs(columns == null, Set.copyOf(folded)), notes);
    if (file == null) {
      return null;
    }
    List<String> found =
        file.mapped().schema().children().stream()
            .map(field -> ColumnNames.fold(field.name()))
            .toList();
    if (columns != null && found.size() != columns.size()) {
      file.table().close();
      return null;
    }
    return new MappedResult(
        file, (columns == null ? found : folded).stream().map(found::indexOf).toList(), allocator);
  }

  @Override
  protected Schema readSchema() {
    try (Arena structs = Arena.ofConfined()) {
      return Data.importSchema(
          allocator, ArrowSchema.wrap(new CExport(structs, Releases.NOTHING).schema(schema)), null);
    }
  }

  @Override
  public boolean loadNextBatch() throws IOException {
    prepareLoadNextBatch();
    if (nextBatch > 0) {
      file.mapped().release(nextBatch - 1);
    }
    if (nextBatch == file.mapped().batchCount()) {
      return false;
    }
    ArrowData batch =
        file.mapped().checking(() -> checked(file.mapped().batch(nextBatch++, fields)));
    try (Arena structs = Arena.ofConfined()) {
      long array = new CExport(structs, Releases.forArrays()).array(schema, batch);
      holders.incrementAndGet();
      Releases.after(array, this::letGo);
      Data.importIntoVectorSchemaRoot(
          allocator, ArrowArray.wrap(array), getVectorSchemaRoot(), null);
    }
    return true;
  }

  private ArrowData checked(ArrowData batch) {
    for (int i = 0; i < fields.size(); i++) {
      for (long from = 0; from < batch.length(); from += CHECKED_ROWS) {
        check.check(
            schema.children().get(i),
            batch.field(i).slice(from, Math.min(batch.length(), from + CHECKED_ROWS)),
            schema.children().get(i).name());
      }
    }
    return batch;
  }

  private void letGo() {
    if (holders.decrementAndGet() == 0) {
      file.table().close();
    }
  }

  @Override
  public long bytesRead() {
    return 0;
  }

  @Override
  protected void closeReadSource() {
    if (!closed) {
      closed = true;
      letGo();
    }
  }
}
