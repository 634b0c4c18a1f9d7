package dev.inlay.query;

import dev.inlay.Conversion;
import dev.inlay.Note;
import dev.inlay.Progress;
import dev.inlay.Schema;
import dev.inlay.Source;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.pipeline.Engine;
import dev.inlay.internal.pipeline.Export;
import dev.inlay.internal.pipeline.InputFile;
import dev.inlay.internal.pipeline.Inputs;
import dev.inlay.internal.pipeline.Selection;
import dev.inlay.query.internal.tables.ArrowMeanings;
import dev.inlay.query.internal.tables.Execution;
import dev.inlay.query.internal.tables.PandasIndex;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Consumer;

/// Does for the core's own API what needs DuckDB. Found by `ServiceLoader`, and no part of the API.

public final class QueryEngine implements Engine {
  /// These name the types of the input's columns, which need not be those of the output.
  private static final List<String> STORED_SCHEMAS =
      List.of(
          ArrowMeanings.KEY,
          "org.apache.spark.sql.parquet.row.metadata",
          "parquet.avro.schema",
          "avro.schema");

  /// These hold only while all the rows and columns stay as they are.
  private static final List<String> TABLE_DESCRIPTIONS = List.of(PandasIndex.KEY, "geo");

  public QueryEngine() {}

  /// A conversion is done once, and so leaves nothing in the cache.
  private static Workspace workspaceFor(Source source) {
    ReadSettings settings = source.settings();
    if (settings.hasTextOptions() && source.inputs().areParquet(settings)) {
      throw Failures.usage(
          "the input is Parquet, where the options for reading text do not apply. Leave them out;"
              + " `inlay sql` can cast a column.");
    }
    Workspace.Builder builder = Workspace.builder().noCache().threads(settings.run().threads());
    Progress progress = settings.run().progress();
    if (progress != null && source.inputs() instanceof Inputs.Named named) {
      long bytes = 0;
      for (InputFile file : InputFile.list(named.paths(), new ArrayList<>())) {
        bytes += Math.max(0, file.size());
      }
      long total = bytes;
      int pass = source.inputs().areParquet(settings) ? 1 : 2;
      builder.progress(share -> progress.update(pass, (long) (share * total), total));
    }
    return builder.open();
  }

  @Override
  public Conversion convert(Source source, Selection selection, Export export) {
    try (Workspace workspace = workspaceFor(source);
        Execution execution = select(workspace.read(source), selection).prepare(export)) {
      execution.verifyChecksums();
      if (selection.order() == null && selection.condition() == null) {
        execution.leaveThreadsToWriters();
      }
      Map<String, String> metadata = export.isParquet() ? execution.metadata() : new HashMap<>();
      // An index that pandas kept in the metadata is a column now.
      boolean isWhole =
          !selection.picksRows() && selection.columns() == null && PandasIndex.in(metadata) == null;
      for (String key : List.copyOf(metadata.keySet())) {
        if (STORED_SCHEMAS.contains(key) || (!isWhole && TABLE_DESCRIPTIONS.contains(key))) {
          metadata.remove(key);
          workspace.findings().add(NoteKind.METADATA_LEFT, key);
        }
      }
      return execution.write(export, metadata);
    }
  }

  private static Table select(Table all, Selection selection) {
    Table table = selection.condition() == null ? all : all.where(selection.condition());
    if (selection.order() != null) {
      table = table.sort(selection.order());
    }
    if (selection.cutsRows()) {
      table = table.slice(selection.firstRow() - 1, selection.lastRow() - selection.firstRow() + 1);
    }
    return selection.columns() == null
        ? table
        : table.select(selection.columns().toArray(new String[0]));
  }

  @Override
  public Schema describe(Source parquet) {
    try (Workspace workspace = workspaceFor(parquet);
        Execution execution = workspace.read(parquet).prepare(null)) {
      return execution.write(null, Map.of()).schema();
    }
  }

  @Override
  public long count(Source parquet, Consumer<Note> notes) {
    try (Workspace workspace = workspaceFor(parquet)) {
      long rows = workspace.read(parquet).count();
      workspace.notes().forEach(notes);
      return rows;
    }
  }
}
