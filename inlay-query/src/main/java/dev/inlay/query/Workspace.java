package dev.inlay.query;

import dev.inlay.Inlay;
import dev.inlay.Note;
import dev.inlay.ReadOptions;
import dev.inlay.Source;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.common.SqlText;
import dev.inlay.internal.pipeline.Export;
import dev.inlay.internal.pipeline.Jobs;
import dev.inlay.query.internal.tables.Binding;
import dev.inlay.query.internal.tables.Context;
import dev.inlay.query.internal.tables.Execution;
import dev.inlay.query.internal.tables.Query;
import dev.inlay.query.internal.tables.Store;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.DoubleConsumer;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// Where tables are queried. It is for one thread at a time, and interrupting that thread cancels
/// its query with a `CancellationException`.
///
/// ```java
/// try (Workspace tables = Workspace.open()) {
///   tables.read(Path.of("fish"))
///       .where("Taxa = ?", "Morone saxatilis")
///       .join(tables.read(Path.of("survey.csv")), "SampleID")
///       .select("Datetime", "Station", "Length")
///       .write(Path.of("bass.parquet"));
/// }
/// ```
public final class Workspace implements AutoCloseable {
  private final Context context;
  private final Map<String, Binding> named = new HashMap<>();
  private Notes notes = new Notes();
  private int tablesRead;
  private boolean closed;

  private Workspace(Context context) {
    this.context = context;
  }

  /// Opens a workspace with the defaults, and the user's cache.
  public static Workspace open() {
    return builder().open();
  }

  /// Starts from the defaults.
  public static Builder builder() {
    return new Builder();
  }

  /// Names files, folders or patterns as one table. Nothing is read until a result is asked for.
  public Table read(Path... inputs) {
    return read(Inlay.read(inputs).with(context.options()));
  }

  /// Names an input with reading options of its own, or a stream.
  public Table read(Source source) {
    return tableOf(Binding.of(source));
  }

  /// Names the first rows of an input. Text is read no further, so a note says when its types come
  /// from those rows alone (`inlay head`).
  public Table peek(Source source, long rows) {
    return tableOf(new Binding(source, Math.max(1, rows))).slice(0, rows);
  }

  /// The same for the rows from `first` to `last`, both included and counted from 1. Fixed-width
  /// text with its schema file is read at those rows alone.
  public Table peek(Source source, long first, long last) {
    ReadSettings seeking =
        first > last
            ? null
            : Jobs.seeking(source.inputs().listed(), source.settings(), first, last);
    return seeking != null
        ? tableOf(new Binding(Source.of(source.inputs(), seeking), last - first + 1))
        : peek(source, last).slice(first - 1, Long.MAX_VALUE);
  }

  private Table tableOf(Binding binding) {
    String name = "table " + ++tablesRead;
    return new Table(
        this,
        new Query("SELECT * FROM " + SqlText.name(name), List.of(), Map.of(name, binding)),
        binding.isWhole() ? new Table.Plain(binding, null) : null);
  }

  /// Lets later calls of [#sql] refer to an input by a name.
  public void name(String name, Source source) {
    named.put(ColumnNames.fold(name), Binding.of(source));
  }

  /// Names the result of a query, in which a quoted path is a table.
  ///
  /// @param parameters the values of its question marks
  public Table sql(String query, @Nullable Object... parameters) {
    return new Table(this, new Query(query, Table.listOf(parameters), Map.copyOf(named)));
  }

  /// Returns what was decided about the data of the last query, even if it failed. Show these to
  /// the user.
  public List<Note> notes() {
    return notes.merged();
  }

  /// Returns a query whose files have been read.
  Execution prepare(Query query, @Nullable Export export) {
    Execution execution = new Execution(context, query, startNotes());
    try {
      execution.prepare(export);
      return execution;
    } catch (RuntimeException | Error e) {
      execution.close();
      throw e;
    }
  }

  /// Returns the notes of a new query.
  Notes startNotes() {
    if (closed) {
      throw new IllegalStateException("the workspace is closed");
    }
    notes = new Notes();
    return notes;
  }

  ReadSettings settings() {
    return Inlay.read().with(context.options()).settings();
  }

  Context context() {
    return context;
  }

  Notes findings() {
    return notes;
  }

  /// Removes the workspace's temporary files. Close its [Rows] first.
  @Override
  public void close() {
    closed = true;
    context.store().close();
  }

  /// Collects a workspace's settings. Each method names the command's option that does the same.
  public static final class Builder {
    private static final long USUAL_MEMORY = 1_000_000_000;

    /// With less, DuckDB's workers run out before they can spill.
    private static final long MEMORY_PER_THREAD = 250_000_000;

    private ReadOptions options = ReadOptions.defaults();
    private Supplier<@Nullable Cache> cache = Cache::standard;
    private int threads = Runtime.getRuntime().availableProcessors();
    private long memoryBytes;
    private boolean isFrugal;
    private @Nullable DoubleConsumer progress;

    private Builder() {}

    /// Sets how text files are read, those named in SQL too.
    public Builder with(ReadOptions options) {
      this.options = options;
      return this;
    }

    /// Sets the cache, in place of [Cache#standard].
    public Builder cache(Cache chosen) {
      this.cache = () -> chosen;
      return this;
    }

    /// Keeps parsed text only until the workspace is closed (`--no-cache`).
    public Builder noCache() {
      this.cache = () -> null;
      return this;
    }

    /// Sets the memory beyond which a query spills to disk (`--memory`). The default is 250 MB for
    /// each thread, and at least 1 GB.
    public Builder memory(long bytes) {
      if (bytes < 1) {
        throw Failures.usage("--memory must be more than 0.");
      }
      this.memoryBytes = bytes;
      return this;
    }

    /// Spills to disk beyond 125 MB for each thread, which is enough for a plain scan, sort or
    /// grouping.
    public Builder frugal() {
      this.isFrugal = true;
      return this;
    }

    /// Sets the most workers that a query has; the default is one per processor (`--threads`).
    public Builder threads(int count) {
      if (count < 1) {
        throw Failures.usage("--threads must be 1 or more, not " + count);
      }
      this.threads = count;
      return this;
    }

    /// Sets who hears, on another thread, what share of a long query is done.
    public Builder progress(DoubleConsumer listener) {
      this.progress = listener;
      return this;
    }

    /// Opens the workspace.
    public Workspace open() {
      Cache chosen = cache.get();
      Store store =
          chosen == null ? new Store(null, 0) : new Store(chosen.tables(), chosen.mostBytes());
      long memory =
          memoryBytes > 0
              ? memoryBytes
              : isFrugal
                  ? MEMORY_PER_THREAD / 2 * Math.max(2, threads)
                  : Math.max(USUAL_MEMORY, MEMORY_PER_THREAD * threads);
      // Half the usual share still does, so a small limit costs workers before it fails a query.
      int workers = Math.clamp(2 * memory / MEMORY_PER_THREAD, 1, threads);
      return new Workspace(new Context(store, options, workers, memory, progress));
    }
  }
}
