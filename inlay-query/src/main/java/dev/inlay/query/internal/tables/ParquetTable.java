package dev.inlay.query.internal.tables;

import static java.util.Objects.requireNonNull;

import dev.inlay.DataType;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.PandasIndex;
import dev.inlay.internal.common.SqlText;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.dataset.PartitionColumn;
import dev.inlay.internal.inspect.FooterReader;
import dev.inlay.query.internal.duck.Database;
import dev.inlay.query.internal.sql.Needs;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// Parquet files as one table. DuckDB reads them, but is kept from the values that it would change:
/// such a column fails the query that uses it.
final class ParquetTable {
  /// Files in a row that are read alike.
  private record Group(Stored stored, Map<String, String> added, List<Piece> pieces) {}

  /// What the footer of a file says.
  private record Stored(
      List<StoredColumn> columns, @Nullable PandasIndex index, List<PartitionColumn> partitions) {}

  private final Database database;
  private final Needs needs;
  private final List<Group> groups = new ArrayList<>();
  private final Int96Probe int96;

  /// The metadata of all the files, with the first value of each key.
  final Map<String, String> metadata = new LinkedHashMap<>();

  /// @param notes takes what is to be said of the columns needed
  ParquetTable(List<Piece> pieces, Listing listing, Database database, Needs needs, Notes notes) {
    this.database = database;
    this.needs = needs;
    this.int96 = new Int96Probe(database);
    List<Stored> footers = new ArrayList<>();
    List<List<PartitionColumn>> recorded = new ArrayList<>();
    Notes found = new Notes();
    for (Piece piece : pieces) {
      Stored stored = read(piece.parquet());
      boolean isAsBefore = !footers.isEmpty() && footers.getLast().equals(stored);
      footers.add(isAsBefore ? footers.getLast() : stored);
      recorded.add(footers.getLast().partitions);
      for (StoredColumn column : stored.columns) {
        if (!isAsBefore && column.isAmong(needs)) {
          column.report(found);
        }
        if (needs.has(column.name())) {
          int96.look(piece.parquet(), stored.columns, column);
        }
      }
    }
    notes
        .findings()
        .addAll(pieces.size() == 1 ? found.findings() : new LinkedHashSet<>(found.findings()));
    FolderColumns folders = new FolderColumns(pieces, recorded, notes);
    for (int i = 0; i < pieces.size(); i++) {
      add(pieces.get(i), footers.get(i), folders, listing);
    }
  }

  private Stored read(Path file) {
    FooterReader footer = FooterReader.read(file, false);
    Map<String, String> own = footer.metadata();
    own.forEach(metadata::putIfAbsent);
    PandasIndex index = PandasIndex.in(own);
    return new Stored(
        StoredColumn.allOf(footer),
        index != null && index.fits(footer.content().getNum_rows()) ? index : null,
        PartitionColumn.in(own));
  }

  private void add(Piece piece, Stored stored, FolderColumns folders, Listing listing) {
    String filenameColumn = listing.settings().filenameColumn();
    Map<String, String> added = folders.expressionsOf(piece);
    if (filenameColumn != null && piece.addsFilename()) {
      if (Stream.concat(stored.columns.stream().map(StoredColumn::name), added.keySet().stream())
          .anyMatch(filenameColumn::equalsIgnoreCase)) {
        throw Failures.filenameTaken(piece.name(), filenameColumn);
      }
      added.put(filenameColumn, FolderColumns.filenameOf(piece));
    }
    if (listing.isNumbered()) {
      added.put(View.FILE, View.PATH);
      added.put(View.ROW, View.rowNumber(stored.columns));
    }
    Group last = groups.isEmpty() ? null : groups.getLast();
    if (last == null || !last.stored.equals(stored) || !last.added.equals(added)) {
      groups.add(new Group(stored, added, new ArrayList<>()));
    }
    groups.getLast().pieces.add(piece);
  }

  View view() {
    List<Map<String, String>> values = new ArrayList<>();
    List<Path> files = new ArrayList<>();
    for (Group group : groups) {
      values.add(inRecordedOrder(valuesOf(group), group));
      group.pieces.forEach(piece -> files.add(piece.parquet()));
    }
    Map<String, CommonType> types = groups.size() > 1 ? typesOf(values) : Map.of();
    List<String> selects = new ArrayList<>();
    for (Group group : groups) {
      selects.add(select(group, group.pieces, values.get(selects.size()), types));
    }
    return new View(union(selects), files);
  }

  /// Puts partition columns back where the table that was written had them.
  private static Map<String, String> inRecordedOrder(Map<String, String> values, Group group) {
    List<String> names = new ArrayList<>(values.keySet());
    List<PartitionColumn> moved = new ArrayList<>(group.stored.partitions);
    moved.removeIf(column -> !names.contains(column.name()));
    moved.sort(Comparator.comparingInt(PartitionColumn::position));
    moved.forEach(column -> names.remove(column.name()));
    moved.forEach(
        column -> names.add(Math.clamp(column.position(), 0, names.size()), column.name()));
    Map<String, String> ordered = new LinkedHashMap<>();
    for (String name : names) {
      ordered.put(name, requireNonNull(values.get(name)));
    }
    return ordered;
  }

  /// Returns the SQL for each column. A file's own is never replaced.
  private Map<String, String> valuesOf(Group group) {
    Map<String, String> values = new LinkedHashMap<>();
    Set<String> taken = new HashSet<>();
    for (StoredColumn column : group.stored.columns) {
      values.put(column.name(), valuesOf(column, group.pieces.getFirst().name()));
      taken.add(ColumnNames.fold(column.name()));
    }
    PandasIndex index = group.stored.index;
    if (index != null && taken.add(ColumnNames.fold(index.name()))) {
      values.put(index.name(), index.sql());
    }
    for (Map.Entry<String, String> folder : group.added.entrySet()) {
      if (taken.add(ColumnNames.fold(folder.getKey()))) {
        values.put(folder.getKey(), folder.getValue());
      }
    }
    return values;
  }

  private String valuesOf(StoredColumn column, String file) {
    if (column.mostDigits() > DataType.Decimal.MAX_PRECISION) {
      return View.error(
          Words.printable(file)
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
      if (!described.add(List.of(group.stored, values.get(i).keySet()))) {
        continue;
      }
      Piece first = group.pieces.getFirst();
      Map<String, String> meanings = new HashMap<>();
      group.stored.columns.forEach(column -> meanings.put(column.name(), column.meaning()));
      for (List<String> column :
          database.execute("DESCRIBE " + select(group, List.of(first), values.get(i), Map.of()))) {
        String meaning = meanings.getOrDefault(column.getFirst(), "");
        types
            .computeIfAbsent(ColumnNames.fold(column.getFirst()), _ -> new CommonType())
            .add(meaning.isEmpty() ? column.get(1) : meaning, first.name());
      }
    }
    return types;
  }

  private String select(
      Group group, List<Piece> pieces, Map<String, String> values, Map<String, CommonType> types) {
    StringJoiner select = new StringJoiner(", ", "SELECT ", " FROM ");
    for (Map.Entry<String, String> column : values.entrySet()) {
      CommonType type = types.get(ColumnNames.fold(column.getKey()));
      select.add(
          (type == null ? column.getValue() : type.cast(column.getKey(), column.getValue()))
              + " AS "
              + SqlText.name(column.getKey()));
    }
    List<Path> files = new ArrayList<>();
    for (Piece piece : pieces) {
      files.add(piece.parquet());
    }
    String withPath = group.added.isEmpty() ? "" : ", filename = " + SqlText.literal(View.PATH);
    return select + View.readParquet(files, group.stored.columns, int96.option() + withPath);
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
