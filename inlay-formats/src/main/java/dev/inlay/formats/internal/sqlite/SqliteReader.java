package dev.inlay.formats.internal.sqlite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.InlayException;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.common.SqlText;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.io.ScratchFile;
import dev.inlay.internal.print.CellWriter;
import dev.inlay.internal.stored.StoredFormat;
import dev.inlay.internal.stored.StoredTable;
import java.nio.ByteBuffer;
import java.nio.charset.CharacterCodingException;
import java.nio.charset.Charset;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.concurrent.CancellationException;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.sqlite.core.Codes;
import org.sqlite.core.CoreStatement;
import org.sqlite.core.DB;

/// Reads a table as cells. Any column of SQLite may hold any kind of value, so its type is settled
/// by what it was declared as together with what it turns out to hold.
final class SqliteReader {
  private static final int INTEGERS = 1 << Codes.SQLITE_INTEGER;
  private static final int REALS = 1 << Codes.SQLITE_FLOAT;
  private static final int TEXTS = 1 << Codes.SQLITE_TEXT;
  private static final int BLOBS = 1 << Codes.SQLITE_BLOB;
  private static final int NULLS = 1 << Codes.SQLITE_NULL;

  /// An integer other than 0 and 1.
  private static final int COUNTS = 1;

  /// Text in such a column is typed by its values.
  private static final Pattern NOT_FOR_TEXT =
      Pattern.compile("INT|REAL|FLOA|DOUB|NUM|DEC|BOOL|DATE|TIME");

  private final StoredFormat.Request request;
  private final Database database;
  private final CellWriter cells;
  private final ByteBuilder text = new ByteBuilder();

  /// For each column, the kinds of value that it has held.
  private int[] kinds = {};

  private boolean isUtf8;

  private SqliteReader(StoredFormat.Request request, Database database, ScratchFile csv) {
    this.request = request;
    this.database = database;
    this.cells = new CellWriter(csv);
  }

  static StoredTable read(StoredFormat.Request request) {
    try (Database database = Database.open(request.file(), true)) {
      database.execute("PRAGMA trusted_schema = OFF");
      requireWhole(request, database);
      String table = chooseTable(request, database);
      return read(request, database, table, SqlText.name(table) + " NOT INDEXED");
    } catch (SQLException e) {
      throw failure(request, e);
    }
  }

  /// @param from the SQL that gives the rows of the table
  static StoredTable.Cells read(
      StoredFormat.Request request, Database database, String table, String from) {
    ReadSettings settings = request.settings();
    if (settings.typing().decimalMark() != null && settings.typing().decimalMark() != '.') {
      throw Failures.usage("--decimal , does not apply to SQLite, whose numbers it would change.");
    }
    ScratchFile csv = ScratchFile.inTemporaryFolder();
    try {
      return new SqliteReader(request, database, csv).read(csv, table, from);
    } catch (SQLException | RuntimeException e) {
      csv.close();
      throw e instanceof RuntimeException passedOn ? passedOn : failure(request, e);
    }
  }

  private static InlayException failure(StoredFormat.Request request, Exception cause) {
    return Failures.badData(
        request.name(),
        "SQLite cannot read it: " + Words.printable(String.valueOf(cause.getMessage())),
        "Check it with sqlite3");
  }

  private StoredTable.Cells read(ScratchFile csv, String table, String from) throws SQLException {
    List<List<String>> declared =
        database.query(
            "SELECT name, upper(type) FROM pragma_table_xinfo(?) WHERE hidden <> 1", table);
    List<String> names =
        ColumnNames.unique(declared.stream().map(List::getFirst).toList(), "", request.notes());
    StringJoiner select =
        new StringJoiner(", ", "SELECT ", " FROM " + from + " LIMIT " + request.rows());
    for (int i = 0; i < names.size(); i++) {
      select.add(
          request.columns().test(names.get(i)) ? SqlText.name(declared.get(i).getFirst()) : "NULL");
    }
    kinds = new int[names.size()];
    isUtf8 = database.query("PRAGMA encoding").getFirst().contains("UTF-8");
    long rows = copyRows(select.toString());
    Map<String, DataType> recorded = new HashMap<>();
    TableDefinition.recordedIn(
            database
                .query(
                    "SELECT sql FROM sqlite_schema WHERE name = ? AND type IN ('table', 'view')",
                    table)
                .getFirst()
                .getFirst())
        .forEach(column -> recorded.put(column.name(), column.type()));
    Map<String, DataType> types = new LinkedHashMap<>();
    for (int i = 0; i < names.size(); i++) {
      DataType type =
          recorded.containsKey(names.get(i))
              ? recorded.get(names.get(i))
              : typeOf(names.get(i), declared.get(i).getLast(), kinds[i] & ~NULLS);
      if (type != null) {
        types.put(names.get(i), type);
      }
    }
    if (rows == request.rows() && !recorded.keySet().containsAll(names)) {
      request.notes().add(NoteKind.FIRST_ROWS, Words.count(rows, "row"));
    }
    return new StoredTable.Cells(
        csv, request.name() + ", table " + Words.quote(table), names, types);
  }

  /// SQLite takes the missing end of a page for zeros.
  private static void requireWhole(StoredFormat.Request request, Database database)
      throws SQLException {
    if (request.file().toFile().length()
            % Long.parseLong(database.query("PRAGMA page_size").getFirst().getFirst())
        != 0) {
      throw Failures.damaged(request.name(), "it ends inside a page, so it is cut off");
    }
  }

  static String chooseTable(StoredFormat.Request request, Database database) throws SQLException {
    String chosen = request.settings().table();
    List<String> all = database.tables(true);
    List<String> matching =
        chosen == null
            ? database.tables(false)
            : all.stream().filter(chosen::equalsIgnoreCase).toList();
    if (all.isEmpty()) {
      throw Failures.badData(request.name(), "the database has no table", "Check the file");
    }
    if (matching.size() != 1) {
      throw Failures.usage(
          request.name()
              + (chosen == null ? "" : " has no " + Words.quote(chosen) + ". It")
              + " holds "
              + Words.quoteAll(all)
              + ". Choose one with --table.");
    }
    return matching.getFirst();
  }

  /// Returns null to leave the type to the rules for text.
  private @Nullable DataType typeOf(String name, String declared, int held) {
    if ((held & BLOBS) != 0 && held != BLOBS) {
      request.notes().addColumn(NoteKind.MIXED_VALUES, name, "");
      return Scalar.STRING;
    }
    if (held == BLOBS || (held == 0 && declared.contains("BLOB"))) {
      return Scalar.BINARY;
    }
    if ((held & ~INTEGERS) == 0 && declared.contains("BOOL")) {
      return Scalar.BOOL;
    }
    if ((held & ~COUNTS) == INTEGERS || (held == 0 && declared.contains("INT"))) {
      return Scalar.INT64;
    }
    if (held == REALS || (held == 0 && declared.matches(".*(REAL|FLOA|DOUB).*"))) {
      return Scalar.DOUBLE;
    }
    return held == 0 || ((held & TEXTS) != 0 && !NOT_FOR_TEXT.matcher(declared).find())
        ? Scalar.STRING
        : null;
  }

  /// Goes below JDBC, whose result set takes several native calls and an object for each value.
  private long copyRows(String select) throws SQLException {
    try (PreparedStatement statement = database.connection().prepareStatement(select)) {
      return ((CoreStatement) statement).pointer.safeRunLong(this::copyRows);
    }
  }

  private long copyRows(DB driver, long statement) throws SQLException {
    long rows = 0;
    for (int state = driver.step(statement);
        state != Codes.SQLITE_DONE;
        state = driver.step(statement), rows++) {
      if (state != Codes.SQLITE_ROW) {
        throw DB.newSQLException(state, "after " + Words.count(rows, "row"));
      }
      if (Thread.currentThread().isInterrupted()) {
        throw new CancellationException("interrupted");
      }
      for (int column = 0; column < kinds.length; column++) {
        copyValue(driver, statement, column);
      }
      cells.endRow();
    }
    cells.flush();
    return rows;
  }

  private void copyValue(DB driver, long statement, int column) throws SQLException {
    int kind = driver.column_type(statement, column);
    kinds[column] |= 1 << kind;
    switch (kind) {
      case Codes.SQLITE_INTEGER -> {
        long value = driver.column_long(statement, column);
        kinds[column] |= value >>> 1 == 0 ? 0 : COUNTS;
        cells.add(value);
      }
      case Codes.SQLITE_FLOAT -> cells.add(driver.column_double(statement, column));
      case Codes.SQLITE_TEXT -> copyText(driver, statement, column);
      case Codes.SQLITE_BLOB ->
          cells.add("0x" + HexFormat.of().formatHex(driver.column_blob(statement, column)));
      default -> cells.addNull();
    }
  }

  /// The stored bytes, unlike a string, let invalid UTF-8 be refused and not replaced.
  private void copyText(DB driver, long statement, int column) throws SQLException {
    byte[] stored =
        isUtf8
            ? driver.column_blob(statement, column)
            : driver.column_text(statement, column).getBytes(UTF_8);
    Charset encoding = request.settings().encoding();
    if (encoding != null && isUtf8) {
      stored = transcoded(stored, encoding);
    }
    text.setSize(0);
    text.write(stored, 0, stored.length);
    cells.add(text.bytes(), 0, text.size());
  }

  private static byte[] transcoded(byte[] stored, Charset encoding) throws SQLException {
    try {
      return encoding.newDecoder().decode(ByteBuffer.wrap(stored)).toString().getBytes(UTF_8);
    } catch (CharacterCodingException e) {
      throw new SQLException("a text is not valid " + encoding, e);
    }
  }
}
