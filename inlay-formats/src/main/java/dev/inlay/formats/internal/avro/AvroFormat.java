package dev.inlay.formats.internal.avro;

import dev.inlay.Format;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.stored.StoredFormat;
import dev.inlay.internal.stored.StoredTable;

/// Avro container files.
public final class AvroFormat implements StoredFormat {
  public AvroFormat() {}

  @Override
  public boolean handles(Format format) {
    return format == Format.AVRO;
  }

  @Override
  public StoredTable open(Request request) {
    return AvroTable.open(request);
  }

  @Override
  public Sink newSink(Target target) {
    return new AvroSink(target);
  }

  @Override
  public Rewriting rewriting(Request request) {
    try (AvroTable table = AvroTable.open(request)) {
      return table.rewriting();
    }
  }
}
