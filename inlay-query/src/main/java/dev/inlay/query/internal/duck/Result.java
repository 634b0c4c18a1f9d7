package dev.inlay.query.internal.duck;

import dev.inlay.internal.arrow.ArrowField;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import org.jspecify.annotations.Nullable;

/// The rows of a running query, a chunk at a time. For one thread at a time.
public final class Result implements AutoCloseable {
  private static final ValueLayout WORD = ValueLayout.JAVA_LONG;
  private static final MethodHandle FETCH =
      Library.link(
          "fetch_chunk",
          FunctionDescriptor.of(
              WORD, MemoryLayout.structLayout(WORD, WORD, WORD, WORD, WORD, WORD)));

  private final Database database;
  private final MemorySegment struct;
  private final Watch watch;
  private final long arrowOptions;

  private boolean ended;
  private boolean closed;

  Result(Database database, MemorySegment struct, Watch watch) {
    this.database = database;
    this.struct = struct;
    this.watch = watch;
    this.arrowOptions = Library.call("result_get_arrow_options", struct.address());
  }

  /// Returns the address of a new `ArrowSchema` of the columns, which the caller must release.
  public long exportSchema() {
    return exportSchema(arrowOptions);
  }

  /// Returns the columns with every type told apart, whichever way the rows are exported.
  public ArrowField exactSchema() {
    return CSchema.take(exportSchema(database.losslessArrowOptions()));
  }

  private long exportSchema(long options) {
    int count = Math.toIntExact(Library.call("column_count", struct.address()));
    MemorySegment types = database.allocate((long) Long.BYTES * count);
    MemorySegment names = database.allocate((long) Long.BYTES * count);
    long schema = database.allocate(CSchema.STRUCT_BYTES).address();
    for (int i = 0; i < count; i++) {
      types.setAtIndex(
          ValueLayout.JAVA_LONG, i, Library.call("column_logical_type", struct.address(), i));
      names.setAtIndex(ValueLayout.JAVA_LONG, i, Library.call("column_name", struct.address(), i));
    }
    long error =
        Library.call("to_arrow_schema", options, types.address(), names.address(), count, schema);
    for (int i = 0; i < count; i++) {
      Library.call("destroy_logical_type", types.address() + (long) Long.BYTES * i);
    }
    EngineException.check(error);
    return schema;
  }

  /// Returns the next chunk, which the caller must close, or null at the end.
  public @Nullable Chunk next() {
    if (closed) {
      throw new IllegalStateException("the result is closed");
    }
    while (!ended) {
      watch.enter();
      long handle = fetch();
      ended = handle == 0;
      if (!ended) {
        Chunk chunk =
            new Chunk(
                handle, Math.toIntExact(Library.call("data_chunk_get_size", handle)), arrowOptions);
        if (chunk.rows() > 0) {
          return chunk;
        }
        chunk.close();
      }
    }
    // A query that fails midway ends just as a whole one does.
    long error = Library.call("result_error", struct.address());
    if (error != 0) {
      throw EngineException.of(Memory.string(error));
    }
    return null;
  }

  private long fetch() {
    try {
      return (long) FETCH.invokeExact(struct);
    } catch (Throwable e) {
      throw new IllegalStateException("a native call failed", e);
    }
  }

  /// Returns room for [Chunk#export], which can be used again after each release.
  public CArray newArray() {
    return new CArray(database.allocate(CArray.STRUCT_BYTES).address());
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;

      Library.destroy("destroy_arrow_options", arrowOptions);
      Library.call("destroy_result", struct.address());
    }
  }
}
