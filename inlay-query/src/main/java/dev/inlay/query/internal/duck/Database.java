package dev.inlay.query.internal.duck;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.SqlText;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/// An empty database in memory, for one query. That way nothing outlasts a query, not even an error
/// that DuckDB calls fatal, and each can be confined to its own files.
public final class Database implements AutoCloseable {
  /// What a query may use.
  ///
  /// @param spill a folder that DuckDB makes if it needs it
  /// @param progress hears the share of a long query that is done
  public record Resources(
      int threads, long memoryBytes, Path spill, @Nullable DoubleConsumer progress) {}

  private static final int RESULT_BYTES = 48;

  private final Arena arena = Arena.ofAuto();
  private final long database;
  private final long connection;
  private final long losslessArrowOptions;
  private final Watch watch;
  private boolean closed;

  public Database(Resources resources) {
    Map<String, String> settings = new LinkedHashMap<>();
    settings.put("autoinstall_known_extensions", "false");
    settings.put("autoload_known_extensions", "false");
    settings.put("allow_persistent_secrets", "false");
    // Keeping what was read of files would make memory grow with them.
    settings.put("enable_external_file_cache", "false");
    settings.put("threads", Integer.toString(resources.threads));
    settings.put("memory_limit", resources.memoryBytes + "B");
    settings.put("temp_directory", resources.spill.toString());
    database = open(settings);
    long slot = allocate(Long.BYTES).address();
    Library.call("connect", database, slot);
    connection = Memory.word(slot, 0);
    watch = new Watch(connection, resources.progress);
    execute(
        "SET errors_as_json = true; SET TimeZone = 'UTC'; SET enable_geoparquet_conversion ="
            + " false");

    execute("SET arrow_lossless_conversion = true");
    Library.call("connection_get_arrow_options", connection, slot);
    losslessArrowOptions = Memory.word(slot, 0);
    if (resources.progress != null) {
      execute(
          "SET enable_progress_bar_print = false; SET enable_progress_bar = true; SET"
              + " progress_bar_time = 0");
    }
  }

  private long open(Map<String, String> settings) {
    long config = allocate(Long.BYTES).address();
    long opened = allocate(Long.BYTES).address();
    long error = allocate(Long.BYTES).address();
    Library.call("create_config", config);
    try {
      for (Map.Entry<String, String> setting : settings.entrySet()) {
        if (!Library.succeeds(
            "set_config",
            Memory.word(config, 0),
            string(setting.getKey()),
            string(setting.getValue()))) {
          throw new IllegalStateException("DuckDB refuses the setting " + setting);
        }
      }
      if (!Library.succeeds("open_ext", 0, opened, Memory.word(config, 0), error)) {
        throw EngineException.of(Memory.string(Memory.word(error, 0))).toFailure("", "");
      }
      return Memory.word(opened, 0);
    } finally {
      Library.call("destroy_config", config);
    }
  }

  long connection() {
    return connection;
  }

  long losslessArrowOptions() {
    return losslessArrowOptions;
  }

  /// Returns zeroed memory that lasts as long as this object.
  MemorySegment allocate(long bytes) {
    return arena.allocate(bytes, Long.BYTES);
  }

  long string(String text) {
    if (text.indexOf(0) >= 0) {
      throw Failures.usage("SQL cannot hold a NUL character, which a name or the query has.");
    }
    return arena.allocateFrom(text).address();
  }

  /// From now on only these files can be read, nothing can be written, and no setting changed.
  public void confineTo(List<String> files) {
    execute(
        "SET allowed_paths = "
            + SqlText.list(files)
            + "; SET enable_external_access = false; SET lock_configuration = true");
  }

  /// Runs statements of Inlay's own, and returns the rows of the last with each cell as text.
  public List<List<String>> execute(String sql) {
    long result = allocate(RESULT_BYTES).address();
    try {

      if (!watch.succeedsOnLargeStack("query", connection, string(sql), result)) {
        throw EngineException.of(Memory.string(Library.call("result_error", result)));
      }
      List<List<String>> rows = new ArrayList<>();
      for (long row = 0, count = Library.call("row_count", result); row < count; row++) {
        rows.add(cellsOf(result, row));
      }
      return rows;
    } finally {
      Library.call("destroy_result", result);
    }
  }

  private static List<String> cellsOf(long result, long row) {
    List<String> cells = new ArrayList<>();
    for (long column = 0, count = Library.call("column_count", result); column < count; column++) {
      long text = Library.call("value_varchar", result, column, row);
      cells.add(Memory.string(text));
      Library.call("free", text);
    }
    return cells;
  }

  /// Starts a query, whose result must be closed before the database is.
  public Result stream(String sql, List<@Nullable Object> parameters) {
    long slot = allocate(Long.BYTES).address();
    try {

      if (!watch.succeedsOnLargeStack("prepare", connection, string(sql), slot)) {
        throw EngineException.of(
            Memory.string(Library.call("prepare_error", Memory.word(slot, 0))));
      }
      Parameters.bind(Memory.word(slot, 0), parameters);
      MemorySegment result = allocate(RESULT_BYTES);
      if (!watch.succeedsOnLargeStack(
          "execute_prepared_streaming", Memory.word(slot, 0), result.address())) {
        String error = Memory.string(Library.call("result_error", result.address()));
        Library.call("destroy_result", result.address());
        throw EngineException.of(error);
      }
      return new Result(this, result, watch);
    } finally {
      Library.call("destroy_prepare", slot);
    }
  }

  @Override
  public void close() {
    if (!closed) {
      closed = true;
      watch.close();
      Library.destroy("destroy_arrow_options", losslessArrowOptions);
      Library.destroy("disconnect", connection);
      Library.destroy("close", database);
    }
  }
}
