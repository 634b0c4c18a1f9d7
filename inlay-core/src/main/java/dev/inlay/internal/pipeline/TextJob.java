package dev.inlay.internal.pipeline;

import dev.inlay.Column;
import dev.inlay.Conversion;
import dev.inlay.Format;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.parquet.ParquetFile;
import dev.inlay.internal.typing.Plan;
import dev.inlay.internal.typing.ValueRules;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Reads text as one table, and takes it to an output in as few passes as that allows.
///
/// @param found what opening the inputs has shown
record TextJob(List<Member> members, ReadSettings settings, Wanted wanted, Notes found) {

  /// @param export null where only the schema is wanted
  Parsed run(@Nullable Export export) {
    Map<String, String> metadata = new LinkedHashMap<>();
    try (BadRows badRows = new BadRows(settings.run());
        Draft draft = newDraft(export, metadata)) {
      Job job = newJob(badRows);
      try (TableReader table = new TableReader(job, members, draft, metadata)) {
        Plan plan = table.read();
        Notes notes = table.notes();
        notes.findings().addAll(found.findings());
        try (Sink sink =
            export == null
                ? null
                : fill(export, draft, new Replay(job, table.origins(), plan), metadata)) {
          badRows.publish();
          long bytes = sink == null ? 0 : sink.finish(notes);
          return new Parsed(
              new Conversion(table.schemaOf(plan), bytes),
              table.names(),
              table.unknownToOptions(),
              notes.findings(),
              new TextLayout(table.lastSource(), plan, job.rules()));
        }
      }
    }
  }

  private @Nullable Draft newDraft(@Nullable Export export, Map<String, String> metadata) {
    if (export != null && export.batchRows() == 0 && SmallInputs.makeUp(members)) {
      return null;
    }
    if (export != null && export.isParquetFile()) {
      return new ParquetDraft(export.newParquetFile(), export.batchRows());
    }
    return export != null && export.isDrafted()
        ? new SinkDraft(columns -> export.newSink(columns, metadata, settings.run().threads()))
        : null;
  }

  private Job newJob(BadRows badRows) {
    long totalBytes = 0;
    for (Member member : members) {
      totalBytes = (totalBytes < 0 || member.size < 0) ? -1 : totalBytes + member.size;
    }
    ProgressMeter progress = new ProgressMeter(settings.run().progress(), totalBytes);
    return new Job(settings, new ValueRules(settings.typing()), wanted, progress, badRows);
  }

  /// Returns a sink that has all the rows under the final plan.
  private Sink fill(
      Export export, @Nullable Draft draft, Replay replay, Map<String, String> metadata) {
    List<Column> columns = replay.plan.columns();
    if (draft instanceof ParquetDraft parquet) {
      return export.sinkOf(mend(parquet, replay, export), columns, metadata);
    }
    if (draft instanceof SinkDraft bet) {
      // Arrow has its metadata at its start, where that of JSON is not yet known.
      boolean lacksMetadata =
          !metadata.isEmpty() && export.keepsMetadata() && export.format() != Format.PARQUET;
      Sink filled = lacksMetadata ? null : bet.sinkUnder(replay.plan);
      if (filled != null) {
        return filled;
      }
      bet.close();
      export.discard();
    }
    Sink sink = export.newSink(columns, metadata, settings.run().threads());
    try {
      replay.run(export.batchBytes(), () -> new SinkPass(replay, sink.newEncoder()));
      return sink;
    } catch (RuntimeException | Error e) {
      sink.close();
      throw e;
    }
  }

  private static ParquetFile mend(ParquetDraft draft, Replay replay, Export export) {
    if (draft.follows(replay.plan)) {
      return draft.file();
    }
    ParquetFile mended = export.newParquetFile();
    replay.run(0, () -> new SecondPass(replay, draft, mended));
    return mended;
  }
}
