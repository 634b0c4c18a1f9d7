package dev.inlay.query.internal.tables;

import dev.inlay.internal.arrow.ArrowField;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import dev.inlay.query.internal.duck.CArray;
import dev.inlay.query.internal.duck.Chunk;
import dev.inlay.query.internal.duck.Result;
import java.io.IOException;
import java.util.Set;
import org.apache.arrow.c.ArrowArray;
import org.apache.arrow.c.ArrowSchema;
import org.apache.arrow.c.CDataDictionaryProvider;
import org.apache.arrow.c.Data;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.dictionary.Dictionary;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.apache.arrow.vector.types.pojo.Schema;

/// The rows of a query as Arrow batches, which take over DuckDB's buffers without a copy.
public final class ArrowResult extends ArrowReader {
  private final Execution execution;
  private final Result result;
  private final CArray array;
  private final CDataDictionaryProvider enums = new CDataDictionaryProvider();

  private ArrowResult(Execution execution, BufferAllocator allocator) {
    super(allocator);
    this.execution = execution;
    this.result = execution.start(Execution.Purpose.ARROW);
    this.array = result.newArray();
    for (ArrowField column : execution.explaining(result::exactSchema).children()) {
      requireExact(column, column.name());
    }
  }

  /// Without its extension types, DuckDB would drop the zone of a time and round a uhugeint.
  private static void requireExact(ArrowField field, String column) {
    if (field.extension().equals("time_tz") || field.extension().equals("uhugeint")) {
      throw Failures.badData(
          "column " + Words.quote(column),
          "Arrow has no type for " + field.extension(),
          "Cast it to varchar");
    }
    for (ArrowField child : field.children()) {
      requireExact(child, column);
    }
  }

  /// Returns a reader that closes the execution with itself.
  public static ArrowReader of(Execution execution, BufferAllocator allocator) {
    return new ArrowResult(execution, allocator);
  }

  @Override
  protected Schema readSchema() {
    return Data.importSchema(
        allocator, ArrowSchema.wrap(execution.explaining(result::exportSchema)), enums);
  }

  /// The importer keeps the dictionaries of enums, so the reader's own stay empty.
  @Override
  public Dictionary lookup(long id) {
    return enums.lookup(id);
  }

  @Override
  public Set<Long> getDictionaryIds() {
    return enums.getDictionaryIds();
  }

  @Override
  public boolean loadNextBatch() throws IOException {
    prepareLoadNextBatch();
    if (!execution.explaining(this::exportNext)) {
      return false;
    }
    Data.importIntoVectorSchemaRoot(
        allocator, ArrowArray.wrap(array.address()), getVectorSchemaRoot(), enums);
    return true;
  }

  private boolean exportNext() {
    try (Chunk chunk = result.next()) {
      if (chunk != null) {
        chunk.export(array);
      }
      return chunk != null;
    }
  }

  @Override
  public long bytesRead() {
    return 0;
  }

  @Override
  protected void closeReadSource() {
    enums.close();
    execution.close();
  }
}
