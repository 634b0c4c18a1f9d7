package dev.inlay.query;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.InlayException;
import dev.inlay.internal.batch.Types;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.SqlText;
import dev.inlay.internal.common.TypeNames;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.profile.Scale;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;

/// The columns of one chart, which its queries know as `c0`, `c1` and so on.
///
/// @param columns under the user's names
/// @param list the one whose items are the rows, or empty
record Plotted(Table table, List<Column> columns, String list) {

  /// Asking for all of a table's columns would parse them all, so that is done only where some name
  /// is none of them.
  static Plotted of(Table all, List<String> names) {
    try {
      // Without its table, a name could be taken for an alias or for `current_date`.
      return of(
          all, names, names.stream().map(name -> "plotted." + SqlText.name(name)).toList(), "");
    } catch (InlayException e) {
      if (e.kind() != InlayException.Kind.USAGE) {
        throw e;
      }
      return ofPaths(all, names);
    }
  }

  private static Plotted of(Table all, List<String> names, List<String> expressions, String list) {
    StringJoiner select = new StringJoiner(", ");
    for (int i = 0; i < names.size(); i++) {
      select.add(expressions.get(i) + " AS c" + i);
    }
    Table table = all.then(select.toString(), "AS plotted");
    List<Column> columns = new ArrayList<>();
    for (Column column : table.columns()) {
      String name = names.get(columns.size());
      if (Types.isNested(column.type())) {
        throw Failures.usage(
            Words.quote(name)
                + " is a "
                + TypeNames.outline(column.type())
                + ". Name a field inside it, as `inlay schema` does.");
      }
      columns.add(new Column(name, column.type(), 0, null));
    }
    return new Plotted(table, columns, list);
  }

  /// A way to values inside a column.
  ///
  /// @param list the dotted name of the innermost list on the way, or empty; then `sql` is a list
  private record Way(String sql, DataType type, String list) {}

  private static Plotted ofPaths(Table all, List<String> names) {
    Map<String, Way> ways = new LinkedHashMap<>();
    for (Column column : all.columns()) {
      addWays(column.name(), new Way(SqlText.name(column.name()), column.type(), ""), ways);
    }
    List<String> expressions = new ArrayList<>();
    Set<String> lists = new TreeSet<>();
    for (String name : names) {
      Way way =
          ways.get(
              ways.keySet().stream()
                  .filter(name.replace("[]", "")::equalsIgnoreCase)
                  .findFirst()
                  .orElse(name));
      if (way == null) {
        throw Failures.noSuchColumn("plot", name, ways.keySet());
      }
      expressions.add(way.list.isEmpty() ? way.sql : "unnest(" + way.sql + ")");
      lists.add(way.list);
    }
    lists.remove("");
    if (lists.size() > 1) {
      throw Failures.usage(
          "the items of "
              + Words.quoteAll(lists)
              + " do not pair up. Plot them one at a time, or pair them with --sql.");
    }
    return of(all, names, expressions, String.join("", lists));
  }

  private static void addWays(String name, Way way, Map<String, Way> ways) {
    if (way.type instanceof DataType.ListOf list) {
      addWays(
          name,
          new Way(way.list.isEmpty() ? way.sql : "flatten(" + way.sql + ")", list.item(), name),
          ways);
      return;
    }
    ways.putIfAbsent(name, way);
    for (Column field :
        way.type instanceof DataType.Struct struct ? struct.fields() : List.<Column>of()) {
      String key = "[" + SqlText.literal(field.name()) + "]";
      String sql =
          way.list.isEmpty()
              ? way.sql + key
              : "list_transform(" + way.sql + ", lambda item: item" + key + ")";
      addWays(name + "." + field.name(), new Way(sql, field.type(), way.list), ways);
    }
  }

  /// Returns a chart of these columns with what there is to say of them.
  Chart remarkOn(Chart chart) {
    List<String> remarks = new ArrayList<>(chart.remarks());
    if (!list.isEmpty()) {
      remarks.addFirst("The rows here are the items of " + Words.quote(list) + ".");
    }
    return new Chart(
        chart.kind(), chart.title(), chart.x(), chart.y(), chart.series(), chart.rows(), remarks);
  }

  String name(int column) {
    return columns.get(column).name();
  }

  Chart.Axis axis(int column) {
    return new Chart.Axis(name(column), columns.get(column).type(), List.of());
  }

  @Nullable Scale scale(int column) {
    return Scale.of(columns.get(column).type());
  }

  /// Returns the SQL for a column's place on its scale, which is null unless that is finite.
  String place(int column) {
    DataType type = columns.get(column).type();
    String values = "c" + column;
    return switch (scale(column)) {
      case null ->
          throw Failures.usage(
              Words.quote(name(column))
                  + " is "
                  + type
                  + ", which has no scale. `inlay plot bar` counts its values, and --type gives"
                  + " text another type.");
      case WHOLE -> values + "::DOUBLE";
      // Widening a float would put 0.7 below the edge at 0.7.
      case REAL ->
          "CASE WHEN isfinite("
              + values
              + "::DOUBLE) THEN "
              + values
              + (type == Scalar.FLOAT32 ? "::VARCHAR" : "")
              + "::DOUBLE END";
      case TIME -> "epoch(" + values + "::TIME)";
      case DATE, MOMENT ->
          "epoch(" + values + (type == Scalar.TIMESTAMPTZ_NS ? "::TIMESTAMPTZ" : "") + ")";
    };
  }

  /// Returns the SQL for the bin of a place; the outer ones reach on without end. Dividing by the
  /// width would be plainer, but puts 0.3 below the edge at 0.3, and months have no one width.
  static String binOf(String place, double[] edges) {
    return binOf(place, edges, 0, edges.length - 1);
  }

  private static String binOf(String place, double[] edges, int from, int to) {
    int middle = (from + to) / 2;
    return to - from <= 1
        ? Integer.toString(from)
        : "CASE WHEN "
            + place
            + " < "
            + literal(edges[middle])
            + " THEN "
            + binOf(place, edges, from, middle)
            + " ELSE "
            + binOf(place, edges, middle, to)
            + " END";
  }

  static String literal(double value) {
    return "'" + value + "'::DOUBLE";
  }

  /// Runs a query whose columns are numbers, with NaN for a null.
  static List<double[]> numbers(Table query) {
    List<double[]> all = new ArrayList<>();
    try (Rows rows = query.rows()) {
      for (Row row : rows) {
        all.add(
            row.values().stream()
                .mapToDouble(
                    value -> value instanceof Number number ? number.doubleValue() : Double.NaN)
                .toArray());
      }
    }
    return all;
  }
}
