package dev.inlay.query.internal.tables;

import static java.util.Objects.requireNonNull;

import dev.inlay.DataType;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.pipeline.InputFile;
import dev.inlay.query.internal.common.SqlText;
import dev.inlay.query.internal.duck.Database;
import dev.inlay.query.internal.sql.Needs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.jspecify.annotations.Nullable;

/// Parquet files as one table. DuckDB reads them, but is kept from the values that it would change.
final class ParquetTable {
  private static final List<String> INTEGERS = List.of("TINYINT", "SMALLINT", "INTEGER", "BIGINT");

  private final List<InputFile> files;
  private final Database database;
  private final Needs needs;
  private final Map<Path, Map<String, List<SchemaElement>>> schemas = new LinkedHashMap<>();

  ParquetTable(List<InputFile> files, Database database, Needs needs) {
    this.files = files;
    this.database = database;
    this.needs = needs;
    for (InputFile file : files) {
      if (!file.isParquet() && files.size() > 1) {
        throw Failures.badData(
            Words.printable(file.path().toString()),
            "this is not Parquet, as the first file of its table is",
            "Name the Parquet files alone, as with *.parquet");
      }
      schemas.put(file.path(), ParquetFooter.read(file.path(), false).columns());
    }
  }

  View view() {
    String options = (requireOneTypeEach() ? ", union_by_name = true" : "") + int96Option();
    List<List<Path>> groups = new ArrayList<>();
    List<Map<String, String>> folders = new ArrayList<>();
    List<Path> all = new ArrayList<>();
    for (InputFile file : files) {
      if (folders.isEmpty() || !folders.getLast().equals(file.folderValues())) {
        folders.add(file.folderValues());
        groups.add(new ArrayList<>());
      }
      groups.getLast().add(file.path());
      all.add(file.path());
    }
    boolean hasFolders = folders.size() > 1 || !folders.getFirst().isEmpty();
    List<Map<String, String>> added =
        hasFolders ? FolderColumns.expressionsOf(folders) : List.of(Map.of());
    List<String> selects = new ArrayList<>();
    for (int i = 0; i < groups.size(); i++) {
      selects.add(select(groups.get(i), added.get(i), options));
    }
    return new View(union(selects), all);
  }

  /// Halves the list, as DuckDB limits how deep a statement may nest.
  private static String union(List<String> selects) {
    int half = selects.size() / 2;
    return half == 0
        ? selects.getFirst()
        : "("
            + union(selects.subList(0, half))
            + ") UNION ALL BY NAME ("
            + union(selects.subList(half, selects.size()))
            + ")";
  }

  private String select(List<Path> paths, Map<String, String> folderColumns, String options) {
    Map<String, String> replaced = new LinkedHashMap<>();
    Set<String> own = new HashSet<>();
    for (Path path : paths) {
      requireNonNull(schemas.get(path))
          .forEach(
              (name, elements) -> {
                own.add(ColumnNames.fold(name));
                String replacement = replacementOf(path, name, elements);
                if (replacement != null) {
                  replaced.put(name, replacement);
                }
              });
    }
    StringBuilder select = new StringBuilder("SELECT *");
    if (!replaced.isEmpty()) {
      select.append(" REPLACE (").append(String.join(", ", replaced.values())).append(')');
    }
    folderColumns.forEach(
        (name, value) -> {
          if (!own.contains(ColumnNames.fold(name))) {
            select.append(", ").append(value).append(" AS ").append(SqlText.name(name));
          }
        });
    return select + " FROM " + View.readParquet(paths, options);
  }

  private static @Nullable String replacementOf(
      Path file, String name, List<SchemaElement> elements) {
    for (SchemaElement element : elements) {
      LogicalType logical = element.getLogicalType();
      int precision =
          logical != null && logical.isSetDECIMAL()
              ? logical.getDECIMAL().getPrecision()
              : element.getPrecision();
      if (precision > DataType.Decimal.MAX_PRECISION) {
        return View.failing(
            name,
            Words.printable(file.toString())
                + ", column "
                + Words.quote(name)
                + ": a decimal of "
                + precision
                + " digits is past the limit of 38, and would be rounded. Leave the column out, as"
                + " with --select.");
      }
    }
    // Writers long marked every time of day as UTC, and no other reader takes that for a zone.
    LogicalType logical = elements.getFirst().getLogicalType();
    boolean isUtcTime =
        logical != null
            && logical.isSetTIME()
            && logical.getTIME().isIsAdjustedToUTC()
            && !requireNonNull(logical.getTIME().getUnit()).isSetNANOS();
    return isUtcTime ? SqlText.name(name) + "::TIME AS " + SqlText.name(name) : null;
  }

  /// DuckDB would cast the types of a column to a common one, which can round. Returns whether the
  /// files differ at all.
  private boolean requireOneTypeEach() {
    List<List<Map.Entry<String, List<SchemaElement>>>> seen = new ArrayList<>();
    List<Path> differing = new ArrayList<>();
    schemas.forEach(
        (path, columns) -> {
          if (!seen.contains(List.copyOf(columns.entrySet()))) {
            seen.add(List.copyOf(columns.entrySet()));
            differing.add(path);
          }
        });
    Map<String, String> types = new HashMap<>();
    for (Path path : differing.size() > 1 ? differing : List.<Path>of()) {
      for (List<String> column :
          database.execute("DESCRIBE FROM " + View.readParquet(List.of(path), ""))) {
        String type = column.get(1);
        String earlier =
            type.equals("\"NULL\"")
                ? null
                : types.putIfAbsent(ColumnNames.fold(column.getFirst()), type);
        if (earlier != null
            && !earlier.equals(type)
            && needs.has(column.getFirst())
            && !INTEGERS.containsAll(List.of(earlier, type))) {
          throw Failures.badData(
              Words.printable(path.toString()),
              "column "
                  + Words.quote(column.getFirst())
                  + " is "
                  + Words.printable(type + " here but " + earlier)
                  + " in an earlier file",
              "Query the files as two tables, and cast the column");
        }
      }
    }
    return differing.size() > 1;
  }

  /// Returns the option under which DuckDB reads the needed INT96 columns without loss.
  private String int96Option() {
    Int96Probe probe = new Int96Probe(database);
    schemas.forEach(
        (file, columns) ->
            columns.forEach(
                (name, elements) -> {
                  if (needs.has(name)) {
                    probe.look(file, name, elements);
                  }
                }));
    return probe.option();
  }
}
