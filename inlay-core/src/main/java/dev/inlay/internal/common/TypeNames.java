package dev.inlay.internal.common;

import dev.inlay.Column;
import dev.inlay.DataType;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Reads the names of types, as `--type` and schema files spell them.
public final class TypeNames {
  private static final Pattern DECIMAL = Pattern.compile("decimal\\((\\d{1,3}),(\\d{1,3})\\)");
  private static final Map<String, String> ALIASES =
      Map.of(
          "text",
          "string",
          "str",
          "string",
          "varchar",
          "string",
          "int",
          "int64",
          "integer",
          "int64",
          "bigint",
          "int64",
          "float",
          "double",
          "float64",
          "double",
          "boolean",
          "bool",
          "datetime",
          "timestamp");

  private TypeNames() {}

  /// Reads a type.
  ///
  /// @param fields what the word `struct` stands for, wherever in the type it is
  public static DataType parse(String text, List<Column> fields) {
    String name = text.replace(" ", "").toLowerCase(Locale.ROOT);
    if (name.equals("struct")) {
      return new DataType.Struct(fields);
    }
    if (name.startsWith("list<") && name.endsWith(">")) {
      return new DataType.ListOf(parse(inside(name, "list<"), fields));
    }
    if (name.startsWith("map<string,") && name.endsWith(">")) {
      return new DataType.MapOf(parse(inside(name, "map<string,"), fields));
    }
    Matcher decimal = DECIMAL.matcher(name);
    if (decimal.matches()) {
      return new DataType.Decimal(
          Integer.parseInt(decimal.group(1)), Integer.parseInt(decimal.group(2)));
    }
    StringJoiner known = new StringJoiner(", ");
    for (DataType.Scalar scalar : DataType.Scalar.values()) {
      if (scalar.toString().equals(ALIASES.getOrDefault(name, name))) {
        return scalar;
      }
      known.add(scalar.toString());
    }
    throw Failures.usage(
        Words.quote(text)
            + " is not a type. Use one of "
            + known
            + ", decimal(P,S), list<T>, map<string,T> or struct.");
  }

  /// Spells a type with the bare word `struct`, whose fields [#fieldsWithin] gives.
  public static String outline(DataType type) {
    return switch (type) {
      case DataType.Struct _ -> "struct";
      case DataType.ListOf list -> "list<" + outline(list.item()) + ">";
      case DataType.MapOf map -> "map<string," + outline(map.value()) + ">";
      case DataType.Scalar _, DataType.Decimal _ -> type.toString();
    };
  }

  /// Returns the fields of the struct that a type is, or holds in lists and maps.
  public static List<Column> fieldsWithin(DataType type) {
    return switch (type) {
      case DataType.Struct struct -> struct.fields();
      case DataType.ListOf list -> fieldsWithin(list.item());
      case DataType.MapOf map -> fieldsWithin(map.value());
      case DataType.Scalar _, DataType.Decimal _ -> List.of();
    };
  }

  private static String inside(String name, String opening) {
    return name.substring(opening.length(), name.length() - 1);
  }
}
