package dev.inlay.formats.internal.arrow;

import dev.inlay.Format;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.stored.StoredFormat;
import dev.inlay.internal.stored.StoredTable;

/// Arrow's IPC file and stream formats.
///
/// Their messages come from Arrow's own `arrow-format`. Arrow Java's vectors are not used: they
/// need JVM flags, take longer to start than most conversions run, and would be one more copy.
public final class ArrowFormat implements StoredFormat {
  public ArrowFormat() {}

  @Override
  public boolean handles(Format format) {
    return format == Format.ARROW || format == Format.ARROWS;
  }

  @Override
  public StoredTable open(Request request) {
    return ArrowTable.open(request);
  }

  @Override
  public Sink newSink(Target target) {
    return new ArrowSink(target);
  }

  @Override
  public Rewriting rewriting(Request request) {
    try (ArrowTable table = ArrowTable.open(request)) {
      return table.rewriting();
    }
  }
}
