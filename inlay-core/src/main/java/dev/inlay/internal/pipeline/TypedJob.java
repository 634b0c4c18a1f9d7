package dev.inlay.internal.pipeline;

import dev.inlay.Column;
import dev.inlay.Conversion;
import dev.inlay.Schema;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.BatchSource;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.stored.StoredTable;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Takes a file that has types of its own to an output.
final class TypedJob {
  private TypedJob() {}

  /// @param export null where only the schema is wanted
  static Parsed run(
      StoredTable.Typed table,
      ReadSettings settings,
      Wanted wanted,
      @Nullable Export export,
      Notes notes) {
    if (settings.hasTextOptions() && !wanted.sharesOptions()) {
      throw Failures.notText();
    }
    if (settings.hasTextOptions()) {
      notes.add(NoteKind.NOT_TEXT, "the Arrow or Avro input");
    }
    wanted.requireAmong(table.names());
    BatchSource source =
        inWantedOrder(
            export == null
                ? table.batches(0, Limits.SMALL_BATCH_BYTES)
                : table.batches(export.batchRows(), export.batchBytes()),
            wanted);
    Map<String, String> metadata = new LinkedHashMap<>(table.metadata());
    if (!wanted.sharesOptions()) {
      Metadata.dropStale(
          metadata,
          wanted.isEveryColumn() && (export == null || !export.isDataset()),
          export != null && export.keepsMetadata() ? notes : new Notes());
    }
    int threads = settings.run().threads();
    try (Sink sink = export == null ? null : export.newSink(source.columns(), metadata, threads)) {
      Schema counted = Relay.run(source, sink, threads);
      long bytes = sink == null ? 0 : sink.finish(notes);
      Schema schema = new Schema(counted.columns(), counted.rows(), notes.merged());
      return new Parsed(
          new Conversion(schema, bytes), table.names(), List.of(), notes.findings(), null);
    }
  }

  private static BatchSource inWantedOrder(BatchSource source, Wanted wanted) {
    List<Integer> positions = wanted.positionsIn(source.columns());
    return new BatchSource() {
      @Override
      public List<Column> columns() {
        return pick(source.columns(), positions);
      }

      @Override
      public Reader newReader() {
        Reader reader = source.newReader();
        return new Reader() {
          @Override
          public boolean claim() {
            return reader.claim();
          }

          @Override
          public Batch read() {
            Batch batch = reader.read();
            return new Batch(batch.rows(), pick(batch.columns(), positions));
          }

          @Override
          public void close() {
            reader.close();
          }
        };
      }
    };
  }

  private static <T> List<T> pick(List<T> all, List<Integer> positions) {
    List<T> picked = new ArrayList<>();
    for (int position : positions) {
      picked.add(all.get(position));
    }
    return picked;
  }
}
