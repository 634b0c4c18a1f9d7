package dev.inlay.query.internal.tables;

import dev.inlay.Conversion;
import dev.inlay.Format;
import dev.inlay.Schema;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.SqlText;
import dev.inlay.internal.pipeline.Export;
import dev.inlay.internal.pipeline.Relay;
import dev.inlay.query.internal.duck.Database;
import dev.inlay.query.internal.duck.EngineException;
import dev.inlay.query.internal.duck.Result;
import dev.inlay.query.internal.duck.ResultBatches;
import dev.inlay.query.internal.sql.Outline;
import dev.inlay.query.internal.sql.Statement;
import java.util.List;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One run of a query, from reading its files to its last row. DuckDB's errors leave here as
/// [InlayException]s that point into the query.
public final class Execution implements AutoCloseable {
  /// What the rows are wanted for.
  public enum Purpose {
    ROWS,
    PLAN,
    /// For Arrow's own readers, which know none of DuckDB's extension types.
    ARROW
  }

  private final Context context;
  private final Query query;
  private final Notes notes;
  private final Statement statement;
  private final Database database;
  private final Tables tables;
  private List<Outline.Mention> mentions = List.of();
  private @Nullable Result result;
  private @Nullable ResultBatches batches;

  public Execution(Context context, Query query, Notes notes) {
    this.context = context;
    this.query = query;
    this.notes = notes;
    this.statement = new Statement(query.sql());
    this.database = context.newDatabase();
    this.tables = new Tables(context, database, notes);
  }

  /// Parses what the query needs of its text files.
  ///
  /// @param export the output, if there is one, which must be none of the inputs
  public void prepare(@Nullable Export export) {
    Outline outline = explaining(() -> statement.outline(database));
    mentions = outline.mentions();
    try {
      tables.read(query, outline, export);
      Catalog.declare(database, mentions, tables.views(), query.tables().keySet());
    } catch (EngineException e) {
      throw e.toFailure(tables.soleParquetInput(), "");
    }
    for (Outline.Mention mention : mentions) {
      if (mention.end() >= 0 && outline.mayUseAsAlias(mention.stem())) {
        statement.insert(mention.end(), " AS " + SqlText.name(mention.stem()));
      }
    }
  }

  public Result start(Purpose purpose) {
    if (purpose == Purpose.PLAN) {
      statement.insert(0, "EXPLAIN ");
    }
    result =
        explaining(
            () -> {
              if (purpose == Purpose.ARROW) {
                database.execute("SET arrow_lossless_conversion = false");
              }
              database.confineTo(tables.paths());
              return stream();
            });
    return result;
  }

  /// pandas gives all its instants nanoseconds, mostly zero. They stay so unless the query has a
  /// function that needs microseconds.
  private Result stream() {
    try {
      return database.stream(statement.whole(), query.parameters());
    } catch (EngineException e) {
      if (!e.isTypeErrorAbout(View.NANOSECOND_INSTANT)) {
        throw e;
      }
      tables.views().replaceAll((_, view) -> view.inMicroseconds(database));
      Catalog.declare(database, mentions, tables.views(), query.tables().keySet());
      return database.stream(statement.whole(), query.parameters());
    }
  }

  /// Starts the query, for its rows in small batches.
  public ResultBatches batches(Purpose purpose) {
    return batches(purpose, null, new Notes());
  }

  private ResultBatches batches(Purpose purpose, @Nullable Export export, Notes changes) {
    Result started = start(purpose);
    int rows = export == null ? 0 : export.batchRows();
    long bytes = export == null ? Limits.SMALL_BATCH_BYTES : export.batchBytes();
    batches = explaining(() -> new ResultBatches(started, rows, bytes, changes));
    return batches;
  }

  /// Runs the query into an output, or with none only counts its rows and nulls.
  public Conversion write(@Nullable Export export, Map<String, String> metadata) {
    Notes changes = new Notes();
    ResultBatches source = batches(Purpose.ROWS, export, changes);
    // Text has no types to change.
    boolean hasTypes = export == null || !export.format().isText() || export.format() == Format.FWF;
    changes.findings().removeIf(finding -> finding.kind() == NoteKind.RETYPED && !hasTypes);
    notes.findings().addAll(changes.findings());
    try (Sink sink =
        export == null ? null : export.newSink(source.columns(), metadata, context.threads())) {
      Schema counted = explaining(() -> Relay.run(source, sink, context.threads()));
      long bytes = sink == null ? 0 : sink.finish(notes);
      return new Conversion(new Schema(counted.columns(), counted.rows(), notes.merged()), bytes);
    }
  }

  /// For a plain scan, whose rows take longer to write than to read. More threads in DuckDB would
  /// only spin while they wait for the writers.
  public void leaveThreadsToWriters() {
    database.execute("SET threads = " + Math.ceilDiv(context.threads(), 2));
  }

  public void verifyChecksums() {
    tables.verifyChecksums(files -> SkippedFiles.leave(files, statement.whole(), database));
  }

  /// Returns what the inputs hold beside their tables.
  public Map<String, String> metadata() {
    return tables.metadata();
  }

  /// Takes a step that may meet an error of the query.
  public <T> T explaining(Supplier<T> step) {
    try {
      return step.get();
    } catch (EngineException e) {
      throw e.isAboutAFile() ? e.toFailure(tables.soleParquetInput(), "") : statement.explain(e);
    }
  }

  @Override
  public void close() {
    try (tables;
        database;
        Result _ = result;
        ResultBatches _ = batches) {
      result = null;
      batches = null;
    }
  }
}
