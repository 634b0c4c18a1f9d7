package dev.inlay.formats.internal.sqlite;

import static java.util.Objects.requireNonNull;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.InlayException;
import dev.inlay.internal.batch.Types;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.SqlText;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.stored.StoredFormat;
import dev.inlay.internal.stored.StoredTable;
import dev.inlay.internal.stored.TableInPlace;
import dev.inlay.internal.stored.TableInPlace.Bound;
import java.math.BigDecimal;
import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Changes a table of a database in one transaction, row by row through its key.
final class SqliteEditor implements TableInPlace {
  private static final String PICKED = "temp.\"inlay picked\"";
  private static final int ROWS_FOR_TYPES = 200;
  private static final int LONGEST_WAIT_MILLIS = 600_000;
  private static final int MOST_PREPARED = 64;

  private interface Step {
    void run() throws SQLException;
  }

  private final StoredFormat.Request request;
  private final Database database;
  private final Map<String, PreparedStatement> prepared = new HashMap<>();

  /// The declared type of each column, by its name in lower case.
  private final Map<String, String> declared = new HashMap<>();

  private final List<String> keys = new ArrayList<>();
  private final List<Column> recorded = new ArrayList<>();
  private final Map<String, Precedent> precedents = new HashMap<>();
  private final Set<String> added = new HashSet<>();

  /// The name and definition of each trigger that is taken away for now, or null.
  private @Nullable List<List<String>> suspended;

  private String name = "";
  private boolean isReshaped;

  SqliteEditor(StoredFormat.Request request) {
    this.request = request;
    try {
      this.database = Database.open(request.file(), false);
    } catch (SQLException e) {
      throw failure(e);
    }
    try {
      attempt(this::begin);
    } catch (RuntimeException e) {
      close();
      throw e;
    }
  }

  private void begin() throws SQLException {
    database.execute(
        "PRAGMA busy_timeout = "
            + LONGEST_WAIT_MILLIS
            + "; PRAGMA trusted_schema = OFF; PRAGMA foreign_keys = ON; BEGIN IMMEDIATE");
    name = SqliteReader.chooseTable(request, database);
    List<String> kind =
        database
            .query(
                "SELECT type, wr FROM pragma_table_list WHERE schema = 'main' AND name = ?", name)
            .getFirst();
    if (!kind.getFirst().equals("table")) {
      throw Failures.usage(
          Words.quote(name)
              + " is a "
              + kind.getFirst().replace("virtual", "virtual table")
              + ". Name a table with --table.");
    }
    for (List<String> column :
        database.query("SELECT name, upper(type), pk FROM pragma_table_xinfo(?)", name)) {
      declared.put(ColumnNames.fold(column.getFirst()), column.get(1));
      if (kind.getLast().equals("1") && !column.getLast().equals("0")) {
        keys.add(SqlText.name(column.getFirst()));
      }
    }
    if (keys.isEmpty()) {
      keys.add(
          Stream.of("_rowid_", "rowid", "oid")
              .filter(alias -> !declared.containsKey(alias))
              .findFirst()
              .orElseThrow(() -> new SQLException("its columns hide every name of its row ids")));
    }
    recorded.addAll(TableDefinition.recordedIn(definition()));
  }

  private String definition() throws SQLException {
    return database
        .query("SELECT sql FROM main.sqlite_schema WHERE type = 'table' AND name = ?", name)
        .getFirst()
        .getFirst();
  }

  private String table() {
    return "main." + SqlText.name(name);
  }

  private String pickedKeys() {
    return IntStream.range(0, keys.size())
        .mapToObj(key -> "\"inlay key " + key + "\"")
        .collect(Collectors.joining(", "));
  }

  @Override
  public StoredTable.Cells pick(@Nullable List<Bound> bounds) {
    StringJoiner condition = new StringJoiner(" AND ").add(bounds == null ? "0" : "1");
    for (Bound bound : bounds == null ? List.<Bound>of() : bounds) {
      if (meansTheSameHere(bound)) {
        condition.add(
            SqlText.name(bound.column())
                + " "
                + bound.operator()
                + " "
                + bound.values().stream()
                    .map(
                        value ->
                            value instanceof String text ? SqlText.literal(text) : value.toString())
                    .collect(Collectors.joining(", ", "(", ")")));
      }
    }
    String select = "SELECT " + String.join(", ", keys) + " FROM " + table();
    attempt(
        () ->
            database.execute(
                "CREATE TABLE "
                    + PICKED
                    + " ("
                    + pickedKeys()
                    + "); INSERT INTO "
                    + PICKED
                    + " "
                    + select
                    + " WHERE "
                    + condition
                    + (condition.toString().equals("1")
                        ? ""
                        : " UNION SELECT * FROM (" + select + " LIMIT " + ROWS_FOR_TYPES + ")")));
    String ownKeys = keys.stream().map(key -> "edited." + key).collect(Collectors.joining(", "));
    return SqliteReader.read(
        request,
        database,
        name,
        PICKED
            + " AS picked CROSS JOIN "
            + table()
            + " AS edited ON ("
            + ownKeys
            + ") = ("
            + pickedKeys()
            + ") ORDER BY picked.rowid");
  }

  /// Whether SQLite keeps at least the rows that meet a bound once they are typed.
  private boolean meansTheSameHere(Bound bound) {
    String type = declared.getOrDefault(ColumnNames.fold(bound.column()), "");
    DataType exact =
        recorded.stream()
            .filter(column -> column.name().equalsIgnoreCase(bound.column()))
            .map(Column::type)
            .findFirst()
            .orElse(null);
    boolean isInteger = type.contains("INT") && (exact == null || Types.isInteger(exact));
    boolean isText =
        !type.contains("INT")
            && type.matches(".*(CHAR|CLOB|TEXT).*")
            && (exact == null || exact == Scalar.STRING)
            && bound.operator().equals("IN");
    String spelling =
        isInteger
            ? "-?\\d{1,18}"
            : isText
                ? "[^\0]*"
                : exact == Scalar.DATE
                    ? "\\d{4}-\\d\\d-\\d\\d"
                    : exact == Scalar.TIMESTAMP
                        ? "\\d{4}-\\d\\d-\\d\\d \\d\\d:\\d\\d:\\d\\d"
                        : null;
    return spelling != null
        && !request.settings().hasTextOptions()
        && bound.values().stream()
            .allMatch(value -> value instanceof String text ? text.matches(spelling) : isInteger);
  }

  @Override
  public void add(Column column) {
    added.add(column.name());
    alter(
        "ADD COLUMN "
            + SqlText.name(column.name())
            + " "
            + TableDefinition.declaredType(column.type()));
    if (!recorded.isEmpty()) {
      recorded.add(column);
    }
  }

  @Override
  public void drop(String column) {
    alter("DROP COLUMN " + SqlText.name(column));
    recorded.removeIf(known -> known.name().equals(column));
  }

  @Override
  public void rename(String column, String newName) {
    alter("RENAME COLUMN " + SqlText.name(column) + " TO " + SqlText.name(newName));
    recorded.replaceAll(
        known -> known.name().equals(column) ? new Column(newName, known.type(), 0, null) : known);
  }

  private void alter(String how) {
    isReshaped = true;
    attempt(this::restoreTriggers);
    attempt(() -> database.execute("ALTER TABLE " + table() + " " + how));
  }

  /// `OR ABORT` keeps a table's `ON CONFLICT REPLACE` from dropping other rows.
  @Override
  public void update(long row, List<Column> columns, List<@Nullable String> values) {
    attempt(
        added.containsAll(ColumnNames.of(columns)) ? this::suspendTriggers : this::restoreTriggers);
    run(
        "UPDATE OR ABORT "
            + table()
            + " SET "
            + SqlText.names(ColumnNames.of(columns), " = ?, ")
            + " = ?"
            + wherePicked(),
        columns,
        values,
        row);
  }

  @Override
  public void delete(long row) {
    run("DELETE FROM " + table() + wherePicked(), List.of(), List.of(), row);
  }

  @Override
  public void insert(List<Column> columns, List<@Nullable String> values) {
    run(
        "INSERT OR ABORT INTO "
            + table()
            + " ("
            + SqlText.names(ColumnNames.of(columns), ", ")
            + ") VALUES (?"
            + ", ?".repeat(columns.size() - 1)
            + ")",
        columns,
        values,
        -1);
  }

  /// Filling a new column is no update to the user, and must not set every `updated_at`.
  private void suspendTriggers() throws SQLException {
    if (suspended == null) {
      suspended =
          database.query(
              "SELECT name, sql FROM main.sqlite_schema WHERE type = 'trigger' AND tbl_name = ?"
                  + " COLLATE NOCASE ORDER BY rowid",
              name);
      for (List<String> trigger : suspended) {
        database.execute("DROP TRIGGER main." + SqlText.name(trigger.getFirst()));
      }
    }
  }

  private void restoreTriggers() throws SQLException {
    for (List<String> trigger : suspended == null ? List.<List<String>>of() : suspended) {
      database.execute(trigger.getLast());
    }
    suspended = null;
  }

  private Precedent precedentOf(Column column) throws SQLException {
    Precedent known = precedents.get(column.name());
    if (known == null) {
      known =
          recorded.isEmpty() && !added.contains(column.name())
              ? Precedent.of(database, table(), column.name())
              : new Precedent("", false);
      precedents.put(column.name(), known);
    }
    return known;
  }

  private String wherePicked() {
    return " WHERE ("
        + String.join(", ", keys)
        + ") = (SELECT "
        + pickedKeys()
        + " FROM "
        + PICKED
        + " WHERE rowid = ?)";
  }

  private void run(String sql, List<Column> columns, List<@Nullable String> values, long row) {
    attempt(
        () -> {
          if (!prepared.containsKey(sql)) {
            forgetIfMany();
            prepared.put(sql, database.connection().prepareStatement(sql));
          }
          PreparedStatement statement = requireNonNull(prepared.get(sql));
          for (int i = 0; i < columns.size(); i++) {
            String value = values.get(i);
            statement.setObject(i + 1, value == null ? null : stored(value, columns.get(i)));
          }
          if (row >= 0) {
            statement.setLong(columns.size() + 1, row + 1);
          }
          statement.executeUpdate();
        });
  }

  private void forgetIfMany() throws SQLException {
    if (prepared.size() == MOST_PREPARED) {
      for (PreparedStatement statement : prepared.values()) {
        statement.close();
      }
      prepared.clear();
    }
  }

  /// Text that looks like a number becomes one in a column that is declared for numbers.
  private Object stored(String value, Column column) throws SQLException {
    DataType type = column.type();
    if (type == Scalar.BOOL || Types.isInteger(type)) {
      return type == Scalar.BOOL ? (value.equals("true") ? 1L : 0L) : Long.parseLong(value);
    }
    if ((type == Scalar.DOUBLE || type == Scalar.FLOAT32) && !value.equals("NaN")) {
      return type == Scalar.FLOAT32 ? (double) Float.parseFloat(value) : Double.parseDouble(value);
    }
    String affinity = declared.getOrDefault(ColumnNames.fold(column.name()), "");
    boolean convertsText =
        affinity.contains("INT") || !affinity.matches("|.*(CHAR|CLOB|TEXT|BLOB).*");
    boolean looksLikeNumber = value.matches("\\s*[-+]?(\\d+\\.?\\d*|\\.\\d+)([eE][-+]?\\d+)?\\s*");
    if (looksLikeNumber
        && !convertsText
        && type == Scalar.STRING
        && precedentOf(column).hasNumbers()) {
      throw Failures.badData(
          "column " + Words.quote(column.name()),
          "it holds both numbers and text, and " + Words.quote(value) + " could be either",
          "Make this change with sqlite3");
    }
    if (convertsText
        && looksLikeNumber
        && !value.matches("0|-?[1-9]\\d{0,14}")
        && !(type instanceof DataType.Decimal
            && new BigDecimal(value).stripTrailingZeros().precision() <= 15)) {
      throw Failures.badData(
          "column " + Words.quote(column.name()),
          "SQLite would turn "
              + Words.quote(value)
              + " into another number, as the column is declared "
              + Words.printable(affinity),
          "Choose another value");
    }
    return type == Scalar.BINARY
        ? HexFormat.of().parseHex(value.substring(2))
        : Types.isBytes(type) ? value : precedentOf(column).spell(value);
  }

  @Override
  public void commit() {
    attempt(
        () -> {
          restoreTriggers();
          if (isReshaped && !recorded.isEmpty()) {
            database.execute("PRAGMA writable_schema = ON");
            database.query(
                "UPDATE main.sqlite_schema SET sql = ? WHERE type = 'table' AND name = ?",
                TableDefinition.recording(definition(), recorded),
                name);
          }
          database.execute("COMMIT");
        });
  }

  private void attempt(Step step) {
    try {
      step.run();
    } catch (SQLException e) {
      throw failure(e);
    }
  }

  private InlayException failure(SQLException cause) {
    return Failures.badData(
        request.name(),
        "SQLite refuses the edit: " + Words.printable(String.valueOf(cause.getMessage())),
        "Nothing was changed");
  }

  @Override
  public void close() {
    attempt(database::close);
  }
}
