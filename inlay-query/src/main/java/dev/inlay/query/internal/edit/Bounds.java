package dev.inlay.query.internal.edit;

import dev.inlay.internal.common.Json;
import dev.inlay.internal.stored.TableInPlace.Bound;
import dev.inlay.query.internal.duck.Database;
import dev.inlay.query.internal.sql.Statement;
import dev.inlay.query.internal.tables.Context;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/// Finds the parts of a condition that an index can answer: those joined by `AND` that compare a
/// column with constants. The whole condition still decides among the rows that meet them.
record Bounds(List<@Nullable Object> parameters, List<Bound> found) {
  private static final Map<String, String> OPERATORS =
      Map.of(
          "COMPARE_EQUAL",
          "IN",
          "COMPARE_LESSTHAN",
          "<",
          "COMPARE_LESSTHANOREQUALTO",
          "<=",
          "COMPARE_GREATERTHAN",
          ">",
          "COMPARE_GREATERTHANOREQUALTO",
          ">=");

  static List<Bound> of(Changes.Sql condition, Context context) {
    Bounds bounds = new Bounds(condition.parameters(), new ArrayList<>());
    try (Database database = context.newDatabase()) {
      for (Json statement :
          new Statement("SELECT 1 WHERE (\n" + condition.text() + "\n)")
              .tree(database)
              .get("statements")
              .items()) {
        bounds.add(statement.get("node").get("where_clause"));
      }
    }
    return bounds.found;
  }

  private void add(Json part) {
    List<Json> children = part.get("children").items();
    switch (part.text("type")) {
      case "CONJUNCTION_AND" -> children.forEach(this::add);
      case "COMPARE_IN" -> add(children.getFirst(), "IN", children.subList(1, children.size()));
      case "COMPARE_BETWEEN" -> {
        add(part.get("input"), ">=", List.of(part.get("lower")));
        add(part.get("input"), "<=", List.of(part.get("upper")));
      }
      default -> {
        String operator = OPERATORS.get(part.text("type"));
        if (operator != null) {
          add(part.get("left"), operator, List.of(part.get("right")));
          add(
              part.get("right"),
              operator.startsWith("<") ? operator.replace('<', '>') : operator.replace('>', '<'),
              List.of(part.get("left")));
        }
      }
    }
  }

  private void add(Json column, String operator, List<Json> constants) {
    List<Object> values = constants.stream().map(this::valueOf).filter(Objects::nonNull).toList();
    if (column.texts("column_names").size() == 1 && values.size() == constants.size()) {
      found.add(new Bound(column.texts("column_names").getFirst(), operator, values));
    }
  }

  /// Returns null for anything but an integer or a string.
  private @Nullable Object valueOf(Json constant) {
    Json literal = constant.get("literal");
    if (constant.text("class").equals("PARAMETER")
        && constant.text("identifier").matches("\\d{1,4}")
        && Integer.parseInt(constant.text("identifier")) <= parameters.size()) {
      Object value = parameters.get(Integer.parseInt(constant.text("identifier")) - 1);
      return value instanceof Integer small
          ? (Object) small.longValue()
          : value instanceof Long || value instanceof String ? value : null;
    }
    return literal.text("kind").equals("STRING")
        ? literal.text("text")
        : literal.text("kind").equals("INTEGER") && literal.text("text").matches("-?\\d{1,18}")
            ? (Object) Long.parseLong(literal.text("text"))
            : null;
  }
}
