package dev.inlay.query;

import static java.util.Objects.requireNonNull;

import dev.inlay.Column;
import dev.inlay.Conversion;
import dev.inlay.Profile;
import dev.inlay.WriteOptions;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.SqlText;
import dev.inlay.internal.pipeline.Export;
import dev.inlay.internal.pipeline.Profiles;
import dev.inlay.query.internal.sql.Script;
import dev.inlay.query.internal.tables.ArrowResult;
import dev.inlay.query.internal.tables.Binding;
import dev.inlay.query.internal.tables.Execution;
import dev.inlay.query.internal.tables.MappedResult;
import dev.inlay.query.internal.tables.Query;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.jspecify.annotations.Nullable;

/// A query that is being built. Immutable; nothing is read until a result is asked for, and then
/// only the columns that it needs.
///
/// Conditions and expressions are SQL. Give values as parameters, for the `?` in them.
public final class Table {
  private final Workspace workspace;
  private final Query query;

  private final @Nullable Plain plain;

  /// A query that does no more than choose columns of one input.
  ///
  /// @param columns null for all
  record Plain(Binding input, @Nullable List<String> columns) {}

  Table(Workspace workspace, Query query) {
    this(workspace, query, null);
  }

  Table(Workspace workspace, Query query, @Nullable Plain plain) {
    this.workspace = workspace;
    this.query = query;
    this.plain = plain;
  }

  static List<@Nullable Object> listOf(@Nullable Object... values) {
    List<@Nullable Object> list = new ArrayList<>();
    for (Object value : values) {
      list.add(value);
    }
    return list;
  }

  /// The user's text gets a line of its own, which an error can show and a comment cannot outlast.
  private static String ownLine(String sql) {
    return "\n" + sql + "\n";
  }

  private String subquery() {
    List<String> statements = Script.split(query.sql()).all();
    return "(" + ownLine(statements.size() == 1 ? statements.getFirst() : query.sql()) + ")";
  }

  /// Returns a query of this one, with the parameters of its select list and of its later clauses.
  private Table then(
      String columns, List<@Nullable Object> before, String clauses, List<@Nullable Object> after) {
    List<@Nullable Object> parameters = new ArrayList<>(before);
    parameters.addAll(query.parameters());
    parameters.addAll(after);
    return new Table(
        workspace,
        new Query(
            "SELECT " + columns + " FROM " + subquery() + " " + clauses,
            parameters,
            query.tables()));
  }

  Table then(String columns, String clauses) {
    return then(columns, List.of(), clauses, List.of());
  }

  /// Keeps the rows for which a condition is true.
  public Table where(String condition, @Nullable Object... parameters) {
    return then("*", List.of(), "WHERE (" + ownLine(condition) + ")", listOf(parameters));
  }

  /// Keeps these columns, in this order. They are names, which need no quotes.
  public Table select(String... columns) {
    Query selected = then(ownLine(SqlText.names(List.of(columns), ", ")), "").query;
    return new Table(
        workspace,
        selected,
        plain != null && plain.columns == null && columns.length > 0
            ? new Plain(plain.input, List.of(columns))
            : null);
  }

  /// Adds a computed column at the end, in place of any that has its name.
  public Table with(String name, String expression, @Nullable Object... parameters) {
    String added = SqlText.name("added column");
    String others =
        "COLUMNS(lambda \"column name\": lower(\"column name\") <> lower("
            + SqlText.literal(name)
            + "))";
    return then("*, (" + ownLine(expression) + ") AS " + added, listOf(parameters), "", List.of())
        .then(others, "")
        .then("* EXCLUDE (" + added + "), " + added + " AS " + SqlText.name(name), "");
  }

  /// Pairs the rows that are equal in some columns. Any other name that both tables have gets `_1`
  /// in the second.
  public Table join(Table other, String... keys) {
    return join("JOIN", other, keys);
  }

  /// Joins as [#join] does, and also keeps this table's rows that have no partner.
  public Table leftJoin(Table other, String... keys) {
    return join("LEFT JOIN", other, keys);
  }

  private Table join(String kind, Table other, String... keys) {
    if (other.workspace != workspace) {
      throw Failures.usage("a table can be joined only with one of the same workspace.");
    }
    String clause =
        kind + " " + other.subquery() + " USING (" + SqlText.names(List.of(keys), ", ") + ")";
    Query joined = then("*", List.of(), clause, other.query.parameters()).query;
    Map<String, Binding> tables = new HashMap<>(query.tables());
    tables.putAll(other.query.tables());
    return new Table(workspace, new Query(joined.sql(), joined.parameters(), tables)).then("*", "");
  }

  /// Puts the rows that are equal in some columns together; with none, all rows.
  public Groups groupBy(String... columns) {
    return new Groups(List.of(columns));
  }

  /// Rows in groups, which wait for what is to be computed of each.
  public final class Groups {
    private final List<String> keys;

    private Groups(List<String> keys) {
      this.keys = keys;
    }

    /// Returns a row for each group: its keys, and then expressions such as `count(*) as n`.
    public Table aggregate(String... expressions) {
      String names = SqlText.names(keys, ", ");
      StringJoiner columns = new StringJoiner(",");
      if (!keys.isEmpty()) {
        columns.add(names);
      }
      for (String expression : expressions) {
        columns.add(ownLine(expression));
      }
      return then(columns.toString(), keys.isEmpty() ? "" : "GROUP BY " + names);
    }
  }

  /// Sorts by SQL terms such as `year desc` or `"First name"`. Nulls come last, and ties in no set
  /// order.
  public Table sort(String... terms) {
    return then("*", "ORDER BY " + ownLine(String.join(", ", terms)));
  }

  /// Keeps up to `length` rows, after skipping `offset`.
  public Table slice(long offset, long length) {
    if (offset < 0 || length < 0) {
      throw Failures.usage("a slice's offset and length cannot be negative.");
    }
    // DuckDB refuses limits from here on, which no table reaches.
    return then(
        "*",
        (length < 1L << 62 ? "LIMIT " + length : "")
            + " OFFSET "
            + Math.min(offset, (1L << 62) - 1));
  }

  /// Returns the names and types of the columns, with no count of their nulls.
  public List<Column> columns() {
    try (Rows none = slice(0, 0).rows()) {
      return none.columns();
    }
  }

  /// Returns the number of rows.
  public long count() {
    try (Rows rows = then("count(*)", "").rows()) {
      return requireNonNull(rows.iterator().next().get(0, Long.class));
    }
  }

  /// Starts the query, for its rows as Java values. They must be closed.
  public Rows rows() {
    return start(execution -> new Rows(execution, Execution.Purpose.ROWS));
  }

  /// Starts the query, for its rows as Arrow batches. The reader must be closed. This needs
  /// `org.apache.arrow:arrow-c-data`, and the JVM flags that Arrow asks for.
  ///
  /// Where the query only chooses columns of an uncompressed Arrow file, the vectors are the mapped
  /// file itself, and must not be written to.
  public ArrowReader toArrow(BufferAllocator allocator) {
    ArrowReader mapped =
        plain == null
            ? null
            : MappedResult.of(plain.input, plain.columns, allocator, workspace.startNotes());
    return mapped != null ? mapped : start(execution -> ArrowResult.of(execution, allocator));
  }

  /// Returns a result that has taken over the closing of its execution.
  private <T> T start(Function<Execution, T> result) {
    Execution execution = workspace.prepare(query, null);
    try {
      return result.apply(execution);
    } catch (RuntimeException | Error e) {
      execution.close();
      throw e;
    }
  }

  /// Runs the query to its end, and returns its first rows as text for people.
  public Preview preview(int mostRows) {
    try (Rows rows = rows()) {
      return rows.preview(mostRows);
    }
  }

  /// Returns the plan, which shows the columns and filters that reach each file.
  public String explain() {
    try (Rows plan = start(execution -> new Rows(execution, Execution.Purpose.PLAN))) {
      return String.valueOf(plan.iterator().next().get(1)).stripTrailing();
    }
  }

  /// Writes a file in the format that its name ends in, or else Parquet. It appears whole or not at
  /// all.
  public Conversion write(Path output) {
    return write(output, WriteOptions.defaults());
  }

  /// The same, with options.
  public Conversion write(Path output, WriteOptions options) {
    return write(Export.to(output, options));
  }

  /// Writes to a stream, which is left open. Parquet is written once it is whole, and text as it is
  /// made.
  public Conversion write(OutputStream output, WriteOptions options) {
    return write(Export.to(output, options));
  }

  /// Starts a chart of this table's columns (`inlay plot`).
  public Plot plot() {
    return new Plot(this);
  }

  /// Runs the query, and returns a summary of each column of its result.
  public Profile profile() {
    return Profiles.of(this::write, List.of(), workspace.settings());
  }

  /// For Inlay's own modules, and no part of the API.
  public Conversion write(Export export) {
    try (export;
        Execution execution = prepare(export)) {
      return execution.write(export, Map.of());
    }
  }

  Execution prepare(@Nullable Export export) {
    return workspace.prepare(query, export);
  }
}
