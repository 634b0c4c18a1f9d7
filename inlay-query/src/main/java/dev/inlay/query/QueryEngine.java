package dev.inlay.query;

import dev.inlay.Conversion;
import dev.inlay.Note;
import dev.inlay.Progress;
import dev.inlay.Schema;
import dev.inlay.Source;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.PandasIndex;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.pipeline.Engine;
import dev.inlay.internal.pipeline.Export;
import dev.inlay.internal.pipeline.InputFile;
import dev.inlay.internal.pipeline.Metadata;
import dev.inlay.internal.pipeline.Selection;
import dev.inlay.query.internal.tables.Execution;
import java.util.HashMap;
import java.util.Map;
import java.util.function.Consumer;

/// Does for the core's own API what needs DuckDB. Found by `ServiceLoader`, and no part of the API.

public final class QueryEngine implements Engine {

  public QueryEngine() {}

  /// A conversion is done once, and so leaves nothing in the cache.
  private static Workspace workspaceFor(Source source) {
    ReadSettings settings = source.settings();
    boolean isTyped = source.inputs().needEngine(settings);
    if (settings.hasTextOptions()
        && isTyped
        && source.inputs().files().stream().allMatch(file -> file.hasOwnTypes(settings))) {
      throw Failures.notText();
    }
    Workspace.Builder builder = Workspace.builder().noCache().threads(settings.run().threads());
    Progress progress = settings.run().progress();
    if (progress != null && !source.inputs().files().isEmpty()) {
      long bytes = 0;
      for (InputFile file : source.inputs().files()) {
        bytes += Math.max(0, file.size());
      }
      long total = bytes;
      int pass = isTyped ? 1 : 2;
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
      Map<String, String> metadata =
          export.keepsMetadata() ? execution.metadata() : new HashMap<>();
      // An index that pandas kept in the metadata is a column now.
      boolean isWhole =
          !export.isDataset()
              && !selection.picksRows()
              && selection.columns() == null
              && PandasIndex.in(metadata) == null;
      Metadata.dropStale(metadata, isWhole, workspace.findings());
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
  public Schema describe(Source source) {
    try (Workspace workspace = workspaceFor(source);
        Execution execution = workspace.read(source).prepare(null)) {
      return execution.write(null, Map.of()).schema();
    }
  }

  @Override
  public long count(Source source, Consumer<Note> notes) {
    try (Workspace workspace = workspaceFor(source)) {
      long rows = workspace.read(source).count();
      workspace.notes().forEach(notes);
      return rows;
    }
  }
}
