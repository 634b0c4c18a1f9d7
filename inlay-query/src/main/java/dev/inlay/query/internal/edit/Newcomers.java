package dev.inlay.query.internal.edit;

import dev.inlay.Column;
import dev.inlay.Inlay;
import dev.inlay.Source;
import dev.inlay.WriteOptions;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.batch.VectorBuilder;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.pipeline.Export;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/// The rows that a folder gains or that change their partition, which wait in a file until they can
/// be sorted into their folders.
final class Newcomers implements AutoCloseable {
  private static final int VALUES_PER_BATCH = 500_000;

  private final Path file;
  private final List<Column> columns;
  private final Export export;
  private final Sink sink;
  private final Sink.Encoder encoder;
  private final VectorBuilder rows;
  private long count;

  Newcomers(Path file, List<Column> columns) {
    this.file = file;
    this.columns = columns;
    this.export = Export.to(file, WriteOptions.defaults());
    this.sink = export.newSink(columns, Map.of(), 1);
    this.encoder = sink.newEncoder();
    this.rows = VectorBuilder.ofTable(columns);
  }

  /// @param values adds the value of a column, by its position, to a builder
  void add(BiConsumer<Integer, VectorBuilder> values) {
    rows.addStruct();
    for (int i = 0; i < columns.size(); i++) {
      values.accept(i, rows.child(i));
    }
    if (rows.slots() >= VALUES_PER_BATCH / columns.size()) {
      flush();
    }
  }

  private void flush() {
    if (rows.slots() > 0) {
      encoder.encode(rows.batch(), count == 0);
      encoder.append();
    }
    count += rows.slots();
    rows.clear();
  }

  /// Returns them as a table, or null if there are none.
  @Nullable Source finish() {
    flush();
    sink.finish(new Notes());
    return count == 0 ? null : Inlay.read(file);
  }

  @Override
  public void close() {
    try (export;
        sink;
        encoder) {
      rows.clear();
    }
  }
}
