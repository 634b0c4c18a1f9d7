package dev.inlay.formats.internal.sqlite;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.InlayException;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.SqlText;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.io.Output;
import dev.inlay.internal.stored.StoredFormat;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import org.sqlite.SQLiteErrorCode;
import org.sqlite.SQLiteException;

/// Writes a new database of one table.
final class SqliteSink implements Sink {
  /// What SQLite's usual builds can open.
  private static final int MOST_COLUMNS = 2000;

  /// With a key, rows wait here until they can be sorted.
  private static final String UNSORTED = "waiting.unsorted";

  private final Output output;
  private final List<Column> columns;
  private final String name;
  private final int key;
  private final Path draft;
  private final Database database;

  SqliteSink(StoredFormat.Target target) {
    this.output = target.output();
    this.columns = target.columns();
    this.name = nameOf(target);
    String keyName = target.options().key();
    this.key = keyName == null ? -1 : ColumnNames.positionOf("--key", keyName, columns);
    requireStorable();
    this.draft = output.newPath();
    try {
      requireNothingElseIsLost();
      this.database = Database.open(draft, false);
    } catch (SQLException e) {
      throw failure(e);
    }
    try {
      start();
    } catch (SQLException e) {
      close();
      throw failure(e);
    }
  }

  private static String nameOf(StoredFormat.Target target) {
    Path file = target.output().target();
    String stem =
        file == null ? "" : String.valueOf(file.getFileName()).replaceFirst("\\.[^.]*$", "");
    return Objects.requireNonNullElse(
        target.options().table(),
        stem.isEmpty() || isReserved(stem) || target.options().isDataset() ? "data" : stem);
  }

  private static boolean isReserved(String table) {
    return ColumnNames.fold(table).startsWith("sqlite_");
  }

  private void requireStorable() {
    if (isReserved(name) || name.contains("\0")) {
      throw Failures.usage("SQLite allows no table named " + Words.quote(name) + ".");
    }
    if (columns.size() > MOST_COLUMNS) {
      throw Failures.badData(
          "the table",
          "it has " + Words.number(columns.size()) + " columns, and SQLite holds 2,000",
          "Choose some with --select");
    }
    for (Column column : columns) {
      if (column.name().contains("\0")) {
        throw Failures.badData(
            "column " + Words.quote(column.name()),
            "SQLite allows no NUL character in a name",
            "Rename it with `inlay sql`");
      }
    }
  }

  /// `--overwrite` is meant for the table, and the file is replaced as a whole.
  private void requireNothingElseIsLost() throws SQLException {
    Path target = output.target();
    if (target == null) {
      return;
    }
    for (String journal : List.of("-wal", "-journal")) {
      if (Path.of(target + journal).toFile().length() > 0) {
        throw Failures.io(
            Words.printable(
                target
                    + journal
                    + " shows that the database is in use, and would damage a new one. Close the"
                    + " program that has it open."));
      }
    }
    if (Files.isRegularFile(target)) {
      List<String> others = new ArrayList<>(tablesOf(target));
      others.removeIf(name::equalsIgnoreCase);
      if (!others.isEmpty()) {
        throw Failures.io(
            Words.printable(target.toString())
                + " also holds "
                + Words.quoteAll(others)
                + ", which would be lost. Write to another file, or remove this one first.");
      }
    }
  }

  private static List<String> tablesOf(Path file) throws SQLException {
    try (Database old = Database.open(file, true)) {
      return old.tables(true);
    } catch (SQLiteException e) {
      if (e.getResultCode() != SQLiteErrorCode.SQLITE_NOTADB) {
        throw e;
      }
      return List.of();
    }
  }

  /// A draft is synced when it is published, and dropped if it fails, so it needs no journal.
  private void start() throws SQLException {
    database.execute(
        "PRAGMA page_size = 16384; PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF");
    if (key >= 0) {
      database.query("ATTACH ? AS waiting", output.newPath().toUri().toString());
      database.execute(
          "PRAGMA waiting.page_size = 16384; PRAGMA waiting.journal_mode = OFF; PRAGMA"
              + " waiting.synchronous = OFF; PRAGMA cache_size = -32000; PRAGMA threads = 2");
    }
    database.execute("BEGIN");
    database.execute(new TableDefinition(columns, -1).sql(filledTable(), false));
  }

  private String filledTable() {
    return key >= 0 ? UNSORTED : SqlText.name(name);
  }

  private InlayException failure(SQLException cause) {
    return Failures.io(
        "write",
        Objects.toString(output.target(), "the output"),
        new IOException(cause.getMessage(), cause));
  }

  @Override
  public Encoder newEncoder() {
    return new RowInserter(database, filledTable(), columns, this::failure);
  }

  @Override
  public long finish(Notes notes) {
    try (database) {
      TableDefinition table = key >= 0 ? sort(notes) : new TableDefinition(columns, -1);
      // A column declared REAL turns -0.0 into 0.0 as it is stored, though not as it is read.
      database.execute("PRAGMA writable_schema = ON");
      database.query(
          "UPDATE main.sqlite_schema SET sql = ? WHERE type = 'table' AND name = ?",
          table.sql(SqlText.name(name), true),
          name);
      database.execute("COMMIT");
    } catch (SQLException e) {
      throw failure(e);
    }
    return output.publish(draft);
  }

  /// A primary key also keeps later rows in order, but allows no repeats or nulls.
  private TableDefinition sort(Notes notes) throws SQLException {
    Column column = columns.get(key);
    String keyName = SqlText.name(column.name());
    boolean isDecimal = column.type() instanceof DataType.Decimal;
    boolean isUnique =
        !isDecimal
            && database
                .query("SELECT count(*) = count(DISTINCT " + keyName + ") FROM " + UNSORTED)
                .getFirst()
                .contains("1");
    TableDefinition table = new TableDefinition(columns, isUnique ? key : -1);
    String sorted = "main." + SqlText.name(name);
    database.execute(table.sql(sorted, false));
    database.execute(
        "INSERT INTO "
            + sorted
            + " SELECT * FROM "
            + UNSORTED
            + " ORDER BY "
            + (isDecimal ? decimalOrder(keyName) : keyName)
            + ", _rowid_");
    if (!isUnique) {
      database.execute(
          "CREATE INDEX main."
              + SqlText.name(name + "_by_" + column.name())
              + " ON "
              + SqlText.name(name)
              + " ("
              + keyName
              + ")");
      notes.addColumn(NoteKind.KEY_REPEATS, column.name(), "");
    }
    return table;
  }

  /// Decimals of one scale that are the same double have the order of their text, or its reverse.
  private static String decimalOrder(String key) {
    return "CAST(@ AS REAL), iif(@ LIKE '-%', -length(@), length(@)), iif(@ LIKE '-%', @, '') DESC, @"
        .replace("@", key);
  }

  @Override
  public void close() {
    try {
      database.close();
    } catch (SQLException e) {
      throw failure(e);
    }
  }
}
