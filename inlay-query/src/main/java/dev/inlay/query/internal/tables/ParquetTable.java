package dev.inlay.query.internal.tables;

import dev.inlay.DataType;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Notes;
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
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// Parquet files as one table. DuckDB reads them, but is kept from the values that it would change:
/// such a column fails the query that uses it.
final class ParquetTable {
  /// Files in a row that are read alike.
  private record Group(
      List<StoredColumn> columns,
      Map<String, String> folderValues,
      @Nullable PandasIndex index,
      List<Path> files) {}

  private final Database database;
  private final Needs needs;
  private final List<Group> groups = new ArrayList<>();
  private final Int96Probe int96;

  /// @param notes takes what is to be said of the columns needed
  ParquetTable(List<InputFile> files, Database database, Needs needs, Notes notes) {
    this.database = database;
    this.needs = needs;
    this.int96 = new Int96Probe(database);
    Notes found = new Notes();
    for (InputFile file : files) {
      if (!file.isParquet() && files.size() > 1) {
        throw Failures.badData(
            Words.printable(file.path().toString()),
            "this is not Parquet, as the first file of its table is",
            "Name the Parquet files alone, as with *.parquet");
      }
      add(file, found);
    }
    notes
        .findings()
        .addAll(files.size() == 1 ? found.findings() : new LinkedHashSet<>(found.findings()));
  }

  private void add(InputFile file, Notes notes) {
    ParquetFooter footer = ParquetFooter.read(file.path(), false);
    List<StoredColumn> columns = footer.columns();
    PandasIndex index = PandasIndex.in(footer.metadata());
    if (index != null && !index.fits(footer.content().getNum_rows())) {
      index = null;
    }
    Group last = groups.isEmpty() ? null : groups.getLast();
    if (last == null
        || !last.columns.equals(columns)
        || !last.folderValues.equals(file.folderValues())
        || !Objects.equals(last.index, index)) {
      groups.add(new Group(columns, file.folderValues(), index, new ArrayList<>()));
    }
    groups.getLast().files.add(file.path());
    for (StoredColumn column : columns) {
      if (column.isAmong(needs)) {
        column.report(notes);
      }
      if (needs.has(column.name())) {
        int96.look(file.path(), columns, column);
      }
    }
  }

  View view() {
    List<Map<String, String>> folders = new ArrayList<>();
    List<Path> files = new ArrayList<>();
    for (Group group : groups) {
      folders.add(group.folderValues);
      files.addAll(group.files);
    }
    List<Map<String, String>> added = FolderColumns.expressionsOf(folders);
    List<Map<String, String>> values = new ArrayList<>();
    for (Group group : groups) {
      values.add(valuesOf(group, added.get(values.size())));
    }
    Map<String, CommonType> types = groups.size() > 1 ? typesOf(values) : Map.of();
    List<String> selects = new ArrayList<>();
    for (Group group : groups) {
      selects.add(select(group, group.files, values.get(selects.size()), types));
    }
    return new View(union(selects), files);
  }

  /// Returns the SQL for each column. A file's own is never replaced.
  private Map<String, String> valuesOf(Group group, Map<String, String> folderColumns) {
    Map<String, String> values = new LinkedHashMap<>();
    Set<String> taken = new HashSet<>();
    for (StoredColumn column : group.columns) {
      values.put(column.name(), valuesOf(column, group.files.getFirst()));
      taken.add(ColumnNames.fold(column.name()));
    }
    if (group.index != null && taken.add(ColumnNames.fold(group.index.name()))) {
      values.put(group.index.name(), group.index.sql());
    }
    for (Map.Entry<String, String> folder : folderColumns.entrySet()) {
      if (taken.add(ColumnNames.fold(folder.getKey()))) {
        values.put(folder.getKey(), folder.getValue());
      }
    }
    return values;
  }

  private String valuesOf(StoredColumn column, Path file) {
    if (column.mostDigits() > DataType.Decimal.MAX_PRECISION) {
      return View.error(
          Words.printable(file.toString())
              + ", column "
              + Words.quote(column.name())
              + ": a decimal of "
              + column.mostDigits()
              + " digits is past the limit of 38, and would be rounded. Leave the column out, as"
              + " with --select.");
    }
    if (column.hasInt96() && !needs.has(column.name())) {
      return View.UNFORESEEN;
    }
    return SqlText.name(column.name()) + (column.isTimeMarkedUtc() ? "::TIME" : "");
  }

  /// Returns the types of each column, by its name in lower case.
  private Map<String, CommonType> typesOf(List<Map<String, String>> values) {
    Map<String, CommonType> types = new HashMap<>();
    Set<List<Object>> described = new HashSet<>();
    for (int i = 0; i < groups.size(); i++) {
      Group group = groups.get(i);
      if (!described.add(List.of(group.columns, values.get(i).keySet(), group.index != null))) {
        continue;
      }
      Path file = group.files.getFirst();
      List<List<String>> columns =
          database.execute("DESCRIBE " + select(group, List.of(file), values.get(i), Map.of()));
      for (int c = 0; c < columns.size(); c++) {
        String meaning = c < group.columns.size() ? group.columns.get(c).meaning() : "";
        types
            .computeIfAbsent(ColumnNames.fold(columns.get(c).get(0)), _ -> new CommonType())
            .add(meaning.isEmpty() ? columns.get(c).get(1) : meaning, file);
      }
    }
    return types;
  }

  private String select(
      Group group, List<Path> files, Map<String, String> values, Map<String, CommonType> types) {
    StringJoiner select = new StringJoiner(", ", "SELECT ", " FROM ");
    for (Map.Entry<String, String> column : values.entrySet()) {
      CommonType type = types.get(ColumnNames.fold(column.getKey()));
      select.add(
          (type == null ? column.getValue() : type.cast(column.getKey(), column.getValue()))
              + " AS "
              + SqlText.name(column.getKey()));
    }
    return select + View.readParquet(files, group.columns, int96.option());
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
}
