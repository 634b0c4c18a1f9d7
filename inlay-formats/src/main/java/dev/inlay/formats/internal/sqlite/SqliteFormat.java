package dev.inlay.formats.internal.sqlite;

import dev.inlay.Format;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.stored.StoredFormat;
import dev.inlay.internal.stored.StoredTable;
import dev.inlay.internal.stored.TableInPlace;
import java.io.IOException;
import java.nio.file.Path;
import java.sql.SQLException;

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

  @Override
  public TableInPlace edit(Request request) {
    return new SqliteEditor(request);
  }

  @Override
  public void copy(Request request, Path target) {
    try (Database database = Database.open(request.file(), true)) {
      database.query("VACUUM INTO ?", target.toUri().toString());
    } catch (SQLException e) {
      throw Failures.io("copy", request.name(), new IOException(e.getMessage(), e));
    }
  }
}
