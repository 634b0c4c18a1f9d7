package dev.inlay.query.internal.duck;

import dev.inlay.InlayException;
import dev.inlay.internal.arrow.ArrowCheck;
import dev.inlay.internal.arrow.ArrowData;
import dev.inlay.internal.arrow.ArrowField;
import dev.inlay.internal.arrow.MappedTable;
import java.lang.foreign.Arena;
import java.lang.foreign.ValueLayout;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/// A table function that gives DuckDB the buffers of a mapped Arrow file, on all its threads. It
/// must be closed after the database.
public final class ArrowScan implements AutoCloseable {
  /// What DuckDB takes at a time.
  private static final int CHUNK_ROWS = 2048;

  /// What a thread takes at a time.
  private static final int SHARE_ROWS = 64 * CHUNK_ROWS;

  private final MappedTable table;
  private final long connection;
  private final Arena arena = Arena.ofAuto();

  /// DuckDB holds these by their numbers, from 1.
  private final List<Pass> passes = new CopyOnWriteArrayList<>();

  private final List<Lane> lanes = new CopyOnWriteArrayList<>();
  private final long rows;

  public ArrowScan(MappedTable table, Database database) {
    this.table = table;
    this.connection = database.connection();
    this.rows = IntStream.range(0, table.batchCount()).mapToLong(table::rowsOf).sum();
  }

  public long rows() {
    return rows;
  }

  public void register(String name) {
    long function = Library.call("create_table_function");
    try {
      Library.call("table_function_set_name", function, arena.allocateFrom(name).address());
      Library.call("table_function_set_bind", function, reporting("bind_set_error", this::bind));
      Library.call(
          "table_function_set_init", function, reporting("init_set_error", this::startPass));
      Library.call(
          "table_function_set_local_init", function, reporting("init_set_error", this::startLane));
      Library.call(
          "table_function_set_function", function, reporting("function_set_error", this::scan));
      Library.call("table_function_supports_projection_pushdown", function, 1);
      if (!Library.succeeds("register_table_function", connection, function)) {
        throw new IllegalStateException("DuckDB refuses the function " + name);
      }
    } finally {
      Library.destroy("destroy_table_function", function);
    }
  }

  private long reporting(String setError, Callback step) {
    return Callback.functionOf(
        (info, other) -> {
          try {
            step.call(info, other);
          } catch (RuntimeException | Error e) {
            String message = e instanceof InlayException ? e.getMessage() : "internal error: " + e;
            Library.call(
                setError, info, arena.allocateFrom(EngineException.OWN_MARK + message).address());
          }
        },
        arena);
  }

  /// Only a converted chunk tells which types DuckDB gives the columns.
  private void bind(long info, long unused) {
    List<ArrowField> fields = table.schema().children();
    Pass all = addPass(IntStream.range(0, fields.size()).boxed().toList(), List.of());
    long chunk =
        all.convert(
            new CExport(arena, 0).array(all.schema, null),
            arena.allocate(ValueLayout.JAVA_LONG).address());
    for (int i = 0; i < fields.size(); i++) {
      long type =
          Library.call("vector_get_column_type", Library.call("data_chunk_get_vector", chunk, i));
      Library.call(
          "bind_add_result_column", info, arena.allocateFrom(fields.get(i).name()).address(), type);
      Library.destroy("destroy_logical_type", type);
    }
    Library.destroy("destroy_data_chunk", chunk);
    Library.call("bind_set_cardinality", info, rows, 1);
  }

  private Pass addPass(List<Integer> fields, List<Integer> places) {
    Pass pass = new Pass(fields, places);
    passes.add(pass);
    return pass;
  }

  private void startPass(long info, long unused) {
    List<Integer> fields = new ArrayList<>();
    List<Integer> places = new ArrayList<>();
    for (int place = 0; place < Library.call("init_get_column_count", info); place++) {
      long field = Library.call("init_get_column_index", info, place);
      // A count asks for a column that is not there.
      if (field >= 0 && field < table.schema().children().size()) {
        fields.add((int) field);
        places.add(place);
      }
    }
    Library.call("init_set_init_data", info, passes.indexOf(addPass(fields, places)) + 1L, 0);
    Library.call("init_set_max_threads", info, rows / SHARE_ROWS + 1);
  }

  private void startLane(long info, long unused) {
    Lane lane = new Lane();
    lanes.add(lane);
    Library.call("init_set_init_data", info, lanes.indexOf(lane) + 1L, 0);
  }

  private void scan(long info, long output) {
    Pass pass = passes.get((int) Library.call("function_get_init_data", info) - 1);
    Lane lane = lanes.get((int) Library.call("function_get_local_init_data", info) - 1);
    int count = table.checking(() -> lane.fill(pass, output));
    Library.call("data_chunk_set_size", output, count);
  }

  @Override
  public void close() {
    for (Pass pass : passes) {
      Library.call("destroy_arrow_converted_schema", pass.converted);
    }
  }

  private record Share(int batch, long from, long to) {}

  /// One scan of some columns.
  private final class Pass {
    final List<Integer> fields;

    /// Where the output has each field.
    final List<Integer> places;

    final ArrowField schema;
    final long converted = arena.allocate(ValueLayout.JAVA_LONG).address();
    private int batch;
    private long taken;

    Pass(List<Integer> fields, List<Integer> places) {
      this.fields = fields;
      this.places = places;
      this.schema =
          ArrowField.structOf(fields.stream().map(table.schema().children()::get).toList());
      EngineException.check(
          Library.call(
              "schema_from_arrow",
              connection,
              new CExport(arena, Releases.NOTHING).schema(schema),
              converted));
    }

    /// Returns a chunk, which the caller must destroy.
    long convert(long array, long slot) {
      Memory.setWord(array, CArray.RELEASE, 0);
      EngineException.check(
          Library.call(
              "data_chunk_from_arrow", connection, array, Memory.word(converted, 0), slot));
      return Memory.word(slot, 0);
    }

    synchronized @Nullable Share next() {
      if (batch < table.batchCount() && taken == table.rowsOf(batch)) {
        batch++;
        taken = 0;
      }
      if (batch == table.batchCount()) {
        return null;
      }
      long from = taken;
      taken = Math.min(from + SHARE_ROWS, table.rowsOf(batch));
      return new Share(batch, from, taken);
    }
  }

  /// One thread's part in a pass.
  private final class Lane {
    private final ArrowCheck check = new ArrowCheck();
    private final long slot = arena.allocate(ValueLayout.JAVA_LONG).address();
    private @Nullable Share share;
    private ArrowData batch = ArrowData.structOf(0, List.of());

    /// Keeps the memory of `struct` until the next share.
    private CExport export = new CExport(arena, 0);

    private long struct;
    private long next;

    /// Returns the number of rows, which is 0 at the end.
    int fill(Pass pass, long output) {
      if (share == null || next == share.to) {
        startShare(pass);
      }
      if (share == null) {
        return 0;
      }
      long from = next;
      next = Math.min(from + CHUNK_ROWS, share.to);
      for (int i = 0; i < pass.fields.size(); i++) {
        ArrowField field = pass.schema.children().get(i);
        check.check(field, batch.children().get(i).slice(from, next), field.name());
      }
      CExport.slice(struct, from, next - from);
      long chunk = pass.convert(struct, slot);
      for (int i = 0; i < pass.places.size(); i++) {
        Library.call(
            "vector_reference_vector",
            Library.call("data_chunk_get_vector", output, pass.places.get(i)),
            Library.call("data_chunk_get_vector", chunk, i));
      }
      Memory.setWord(slot, 0, chunk);
      Library.call("destroy_data_chunk", slot);
      return (int) (next - from);
    }

    private void startShare(Pass pass) {
      if (share != null) {
        table.release(share.batch);
      }
      share = pass.next();
      if (share != null) {
        batch = table.batch(share.batch, pass.fields);
        export = new CExport(Arena.ofAuto(), 0);
        struct = export.array(pass.schema, batch);
        next = share.from;
      }
    }
  }
}
