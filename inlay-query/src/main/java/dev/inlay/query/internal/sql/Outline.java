package dev.inlay.query.internal.sql;

import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Json;
import dev.inlay.internal.common.Words;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/// The tables that a query names and what it needs of them, from DuckDB's syntax tree.
///
/// Nothing is known of the tables yet, so this errs towards needing more. A star needs every
/// column, unless it only hands them on to a query that picks some by name.
public final class Outline {
  /// One mention of a table.
  ///
  /// @param parts its name, which is several where it has dots and no quotes
  /// @param end the byte after it, or -1 where an alias cannot be put there
  public record Mention(List<String> parts, int end) {
    public String name() {
      return String.join(".", parts);
    }

    /// Returns what DuckDB's users expect a file to be called without an alias.
    public String stem() {
      String file = name().substring(name().lastIndexOf('/') + 1);
      return file.indexOf('.') > 0 ? file.substring(0, file.indexOf('.')) : file;
    }
  }

  private final List<Mention> mentions = new ArrayList<>();
  private final Set<String> neededWhole = new HashSet<>();
  private final Set<String> names = new HashSet<>();

  /// What stands before a dot, and so may be a table.
  private final Set<String> qualifiers = new HashSet<>();

  /// What may stand for whole rows, as in `select t from t` and `t.*`.
  private final Set<String> rowNames = new HashSet<>();

  public Outline(Json statement) {
    collectNames(statement);
    query(statement.get("node"), Set.of(), true);
  }

  public List<Mention> mentions() {
    return mentions;
  }

  public Needs needsOf(String table) {
    return neededWhole.contains(table) ? Needs.ALL : new Needs(false, names);
  }

  public boolean mayUseAsAlias(String name) {
    return qualifiers.contains(ColumnNames.fold(name)) || rowNames.contains(ColumnNames.fold(name));
  }

  private void collectNames(Json node) {
    List<String> path = node.texts("column_names");
    if (!path.isEmpty()) {
      addNames(path);
      addFolded(path.subList(0, path.size() - 1), qualifiers);
      rowNames.add(ColumnNames.fold(path.getLast()));
    }
    // `title.lower()` is a function in the schema `title` until it is bound.
    List<String> called =
        node.text("class").equals("FUNCTION")
            ? node.get("qualified_name").texts("path")
            : List.of();
    List<String> owners =
        node.has("relation_name")
            ? List.of(node.text("relation_name"))
            : called.subList(0, Math.max(0, called.size() - 1));
    addNames(owners);
    addFolded(owners, rowNames);
    addNames(node.texts("using_columns"));
    for (Json child : children(node)) {
      collectNames(child);
    }
  }

  private void addNames(List<String> words) {
    addFolded(words, names);
    for (String word : words) {
      // A subquery numbers a name that two of its tables have.
      names.add(ColumnNames.withoutNumber(ColumnNames.fold(word)));
    }
  }

  private static void addFolded(List<String> words, Set<String> into) {
    for (String word : words) {
      into.add(ColumnNames.fold(word));
    }
  }

  private static List<Json> children(Json node) {
    return node.items().isEmpty() ? List.copyOf(node.members().values()) : node.items();
  }

  /// @param outer the common table expressions that are visible, in lower case
  /// @param isUsedWhole whether every column that this query gives matters
  private void query(Json node, Set<String> outer, boolean isUsedWhole) {
    Set<String> visible = new HashSet<>(outer);
    for (Json named : node.get("cte_map").get("map").items()) {
      search(named.get("value"), visible);
      visible.add(ColumnNames.fold(named.text("key")));
    }
    if (node.has("cte_name")) {
      visible.add(ColumnNames.fold(node.text("cte_name")));
    }
    for (Map.Entry<String, Json> clause : node.members().entrySet()) {
      if (clause.getKey().equals("from_table")) {
        table(clause.getValue(), visible, usesAllColumns(node, isUsedWhole));
      } else if (!clause.getKey().equals("cte_map")) {
        search(clause.getValue(), visible);
      }
    }
  }

  private static boolean isQuery(Json node) {
    return node.text("type").endsWith("_NODE");
  }

  /// Finds the queries anywhere inside a node.
  private void search(Json node, Set<String> visible) {
    if (isQuery(node)) {
      query(node, visible, true);
      return;
    }
    for (Json child : children(node)) {
      search(child, visible);
    }
  }

  private static boolean usesAllColumns(Json select, boolean isUsedWhole) {
    boolean handsOn = false;
    boolean byPosition = false;
    for (Json item : select.get("select_list").items()) {
      boolean plainStar =
          item.text("class").equals("STAR") && !item.has("alias") && !item.has("rename_list");
      handsOn |= plainStar && !item.has("relation_name");
      byPosition |= hasStarOrPosition(plainStar ? item.get("replace_list") : item);
    }
    for (Map.Entry<String, Json> clause : select.members().entrySet()) {
      boolean own = !Set.of("select_list", "cte_map").contains(clause.getKey());
      byPosition |= own && hasStarOrPosition(clause.getValue());
    }
    return byPosition || (handsOn && (isUsedWhole || comparesItsColumns(select)));
  }

  private static boolean hasStarOrPosition(Json node) {
    boolean found =
        (node.text("class").equals("STAR") && !node.has("relation_name"))
            || node.text("class").equals("POSITIONAL_REFERENCE");
    for (Json child : isQuery(node) ? List.<Json>of() : children(node)) {
      found |= hasStarOrPosition(child);
    }
    return found;
  }

  /// Whether the columns of a select list can matter without being named: `distinct`, `order by 2`.
  private static boolean comparesItsColumns(Json select) {
    boolean compares =
        select.has("group_expressions")
            || select.text("aggregate_handling").equals("FORCE_AGGREGATES");
    for (Json modifier : select.get("modifiers").items()) {
      compares |= modifier.text("type").equals("DISTINCT_MODIFIER");
      for (Json order : modifier.get("orders").items()) {
        compares |=
            !Set.of("COLUMN_REF", "FUNCTION").contains(order.get("expression").text("class"));
      }
    }
    return compares;
  }

  private void table(Json ref, Set<String> visible, boolean isUsedWhole) {
    boolean whole = isUsedWhole || ref.has("column_name_alias") || mayBeUsedAsRow(ref);
    switch (ref.text("type")) {
      case "BASE_TABLE" -> mention(ref, visible, whole);
      case "SUBQUERY" -> query(ref.get("subquery").get("node"), visible, whole);
      case "JOIN" -> {
        boolean both = whole || ref.text("ref_type").equals("NATURAL");
        table(ref.get("left"), visible, both);
        table(ref.get("right"), visible, both);
        search(ref.get("condition"), visible);
      }
      case "PIVOT" -> {
        table(ref.get("source"), visible, true);
        search(ref.get("pivots"), visible);
        search(ref.get("aggregates"), visible);
      }
      default -> {
        requireNoReader(ref.get("function").text("function_name"));
        search(ref, visible);
      }
    }
  }

  private boolean mayBeUsedAsRow(Json ref) {
    if (ref.has("alias")) {
      return rowNames.contains(ColumnNames.fold(ref.text("alias")));
    }
    return rowNames.stream().anyMatch(name -> name.startsWith("unnamed_subquery"));
  }

  private void mention(Json ref, Set<String> visible, boolean whole) {
    List<String> parts = ref.get("qualified_name").texts("path");
    if (parts.size() == 1 && visible.contains(ColumnNames.fold(parts.getFirst()))) {
      return;
    }
    boolean takesAlias =
        ref.has("query_location_length") && !ref.has("alias") && !ref.has("sample");
    Mention mention =
        new Mention(
            parts,
            takesAlias
                ? Integer.parseInt(ref.text("query_location"))
                    + Integer.parseInt(ref.text("query_location_length"))
                : -1);
    mentions.add(mention);
    if (whole
        || rowNames.contains(ColumnNames.fold(mention.stem()))
        || rowNames.contains(ColumnNames.fold(parts.getLast()))) {
      neededWhole.add(mention.name());
    }
  }

  private static void requireNoReader(String function) {
    String name = ColumnNames.fold(function);
    if (name.startsWith("read_") || name.startsWith("parquet_") || name.equals("sniff_csv")) {
      throw Failures.usage(
          Words.printable(function)
              + "() is not available, as Inlay reads the files itself. Name the file as the table,"
              + " as in: from 'data.csv'");
    }
  }
}
