package dev.inlay.internal.pipeline;

import dev.inlay.Conversion;
import dev.inlay.Schema;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.parquet.ParquetFile;
import dev.inlay.internal.typing.Plan;
import dev.inlay.internal.typing.ValueRules;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/// The jobs on text, from start to finish.
public final class Jobs {
  private final Inputs inputs;
  private final List<InputFile> files;
  private final ReadSettings settings;
  private final List<String> passedOver = new ArrayList<>();

  private Jobs(Inputs inputs, ReadSettings settings) {
    this.inputs = inputs;
    this.files =
        inputs instanceof Inputs.Named named
            ? InputFile.list(named.paths(), passedOver)
            : List.of();
    this.settings = settings;
    Path badRows = settings.run().badRows();
    if (badRows != null) {
      InputFile.requireNoneAt(badRows, files);
    }
  }

  /// Returns the wanted columns, with the notes about them and about the rows.
  public static Schema describe(Inputs inputs, ReadSettings settings, Wanted wanted) {
    Jobs jobs = new Jobs(inputs, settings);
    try (BadRows badRows = new BadRows(settings.run());
        TableReader table = new TableReader(jobs.newJob(wanted, badRows), null)) {
      Schema schema = table.schemaOf(jobs.readAll(table));
      badRows.publish();
      return schema;
    }
  }

  public static Parsed convert(Inputs inputs, ReadSettings settings, Wanted wanted, Export export) {
    Jobs jobs = new Jobs(inputs, settings.withRangeBytes(export.rangeBytes()));
    export.requireApartFrom(jobs.files, settings);
    return jobs.convert(wanted, export);
  }

  private Parsed convert(Wanted wanted, Export export) {
    DraftTable draft =
        export.isParquet() ? new DraftTable(export.newParquetFile(), export.batchRows()) : null;
    try (BadRows badRows = new BadRows(settings.run())) {
      Job job = newJob(wanted, badRows);
      try (TableReader table = new TableReader(job, draft)) {
        Plan plan = readAll(table);
        Replay replay = new Replay(job, table.origins(), plan);
        Sink sink;
        if (draft == null) {
          sink = export.newSink(plan.columns(), table.metadata());
          replay.run(() -> new SinkPass(replay, sink.newEncoder()));
        } else {
          sink = export.sinkOf(mend(draft, replay, export), plan.columns(), table.metadata());
        }
        badRows.publish();
        Conversion done = new Conversion(table.schemaOf(plan), sink.finish());
        return new Parsed(done, table.names(), table.unknownToOptions(), table.notes().findings());
      }
    }
  }

  private static ParquetFile mend(DraftTable draft, Replay replay, Export export) {
    if (draft.follows(replay.plan)) {
      return draft.file();
    }
    ParquetFile mended = export.newParquetFile();
    replay.run(() -> new SecondPass(replay, draft, mended));
    return mended;
  }

  private Job newJob(Wanted wanted, BadRows badRows) {
    long totalBytes = files.isEmpty() ? -1 : 0;
    for (InputFile file : files) {
      long size = file.size();
      totalBytes = (totalBytes < 0 || size < 0) ? -1 : totalBytes + size;
    }
    ProgressMeter progress = new ProgressMeter(settings.run().progress(), totalBytes);
    return new Job(settings, new ValueRules(settings.typing()), wanted, progress, badRows);
  }

  private Plan readAll(TableReader table) {
    if (inputs instanceof Inputs.Streamed streamed) {
      table.read(
          Input.ofStream(streamed.stream(), streamed.name(), settings.encoding()), Map.of(), true);
    }
    for (InputFile file : files) {
      if (table.wantsMoreRows()) {
        table.read(
            Input.ofFile(file.path(), settings.encoding()), file.folderValues(), files.size() == 1);
      }
    }
    Plan plan = table.settle();
    for (String file : passedOver) {
      table.notes().add(NoteKind.PASSED_OVER, file);
    }
    return plan;
  }
}
