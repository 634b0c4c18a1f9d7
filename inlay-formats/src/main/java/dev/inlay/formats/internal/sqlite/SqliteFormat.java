package dev.inlay.formats.internal.sqlite;

import dev.inlay.Format;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.stored.StoredFormat;
import dev.inlay.internal.stored.StoredTable;

/// Tables of SQLite databases.
public final class SqliteFormat implements StoredFormat {
  public SqliteFormat() {}

  @Override
  public boolean handles(Format format) {
    return format == Format.SQLITE;
  }

  @Override
  public StoredTable open(Request request) {
    return SqliteReader.read(request);
  }

  @Override
  public Sink newSink(Target target) {
    return new SqliteSink(target);
  }
}
