package dev.inlay.query.internal.tables;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.SqlText;
import dev.inlay.internal.common.Words;
import dev.inlay.query.internal.duck.Database;
import dev.inlay.query.internal.sql.Outline;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// Declares each table of a query as a view of the very name that the query uses. So the user's
/// text runs as it is, and DuckDB's own readers of text are never asked.
final class Catalog {
  /// These would be taken for DuckDB's own databases and schemas.
  private static final Set<String> RESERVED =
      Set.of("memory", "temp", "system", "information_schema", "pg_catalog");

  private Catalog() {}

  /// @param bound the names that stand for inputs, which are the same in any letter case
  static void declare(
      Database database,
      List<Outline.Mention> mentions,
      Map<String, View> views,
      Set<String> bound) {
    Map<String, String> declared = new HashMap<>();
    for (Outline.Mention mention : mentions) {
      String name = mention.name();
      String earlier =
          declared.putIfAbsent(ColumnNames.fold(SqlText.names(mention.parts(), ".")), name);
      if (earlier == null) {
        create(database, mention, requireNonNull(views.get(name)));
      } else if (!earlier.equals(name) && !bound.contains(ColumnNames.fold(name))) {
        throw Failures.usage(
            Words.printable(
                "SQL takes '"
                    + earlier
                    + "' and '"
                    + name
                    + "' for one table. Write one as './"
                    + name
                    + "'."));
      }
    }
  }

  /// Without quotes, `a.csv` is a table in a schema, and `a.csv.gz` one in another database.
  private static void create(Database database, Outline.Mention mention, View view) {
    List<String> parts = mention.parts();
    if (parts.size() > 3
        || (parts.size() > 1 && RESERVED.contains(ColumnNames.fold(parts.getFirst())))) {
      throw Failures.usage(
          "put the file's name in quotes: " + Words.printable(SqlText.literal(mention.name())));
    }
    if (parts.size() == 3) {
      database.execute("ATTACH IF NOT EXISTS ':memory:' AS " + SqlText.name(parts.getFirst()));
    }
    if (parts.size() > 1) {
      database.execute(
          "CREATE SCHEMA IF NOT EXISTS " + SqlText.names(parts.subList(0, parts.size() - 1), "."));
    }
    database.execute(
        "CREATE OR REPLACE VIEW " + SqlText.names(parts, ".") + " AS " + view.select());
  }
}
