package dev.inlay.cli;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// Makes queries that give a few rows of random types, with odd names and extreme values.
final class RandomQuery {
  private RandomQuery() {}

  private static final List<String> TEXTS =
      List.of(
          "''",
          "' '",
          "'NA'",
          "'\\N'",
          "'null'",
          "'007'",
          "'3,14'",
          "'a;b|c'",
          "'\"'",
          "'\\\"'",
          "'a\\'",
          "'#x'",
          "'[1]'",
          "'Total'",
          "' é '",
          "chr(10)",
          "'a' || chr(13)",
          "chr(9)",
          "chr(0)",
          "chr(65279)",
          "'😀'");
  private static final List<String> NAMES =
      List.of(
          "a", "1", "2020", " b ", "#c", "d;e", "f,g", "h\"\"i", "j\nk", "sep=;", "NA", "é.x",
          "\\N", "value");
  private static final Map<String, List<String>> VALUES =
      new TreeMap<>(
          Map.ofEntries(
              Map.entry("boolean", List.of("true", "false")),
              Map.entry("tinyint", List.of("'-128'", "0")),
              Map.entry("bigint", List.of("'-9223372036854775808'", "9223372036854775807", "1")),
              Map.entry(
                  "float",
                  List.of(
                      "1.1", "'7.038531e-26'", "'3.4028235e38'", "16777216", "'nan'", "'1e-45'")),
              Map.entry(
                  "double",
                  List.of(
                      "1.234",
                      "'-0.0'",
                      "'nan'",
                      "'-inf'",
                      "5e-324",
                      "1.7976931348623157e308",
                      "1e15",
                      "0.30000000000000004",
                      "123456789012.5")),
              Map.entry(
                  "decimal(38,3)",
                  List.of("1.234", "'-99999999999999999999999999999999999.999'", "0")),
              Map.entry("decimal(4,0)", List.of("9999", "'-1'")),
              Map.entry("date", List.of("'0001-01-01'", "'9999-12-31'", "'2024-02-29'")),
              Map.entry("time", List.of("'00:00:00'", "'23:59:59.999999'")),
              Map.entry("time_ns", List.of("'01:02:03.000000004'")),
              Map.entry("timestamp", List.of("'1969-12-31 23:59:59.5'", "'2020-01-01'")),
              Map.entry("timestamptz", List.of("'2020-01-01 00:00:00+05:30'")),
              Map.entry("timestamptz_ns", List.of("'1700-01-01 00:00:00.123456789+00'")),
              Map.entry(
                  "json", List.of("'{\"a\":[1,\"b\"]}'", "'\"x\"'", "'1.50'", "'\"\"'", "'{}'")),
              Map.entry("blob", List.of("''", "'\\x00\\xFF'", "'NA'")),
              Map.entry("varchar", TEXTS)));

  /// Gives SQL for random values of one random type.
  private record Kind(String type, Supplier<String> values) {}

  private static <T> T pick(List<T> choices, Random random) {
    return choices.get(random.nextInt(choices.size()));
  }

  private static Kind kind(Random random, int depth) {
    int shape = depth > 2 ? 9 : random.nextInt(10);
    if (shape > 2) {
      String type = random.nextInt(3) == 0 ? "varchar" : pick(List.copyOf(VALUES.keySet()), random);
      return nullable(type, () -> pick(VALUES.get(type), random), random);
    }
    Kind inner = kind(random, depth + 1);
    String name = '"' + pick(NAMES, random) + '"';
    return switch (shape) {
      case 0 ->
          nullable(
              inner.type + "[]",
              () -> Stream.generate(inner.values).limit(random.nextInt(3)).toList().toString(),
              random);
      case 1 ->
          nullable(
              "struct(" + name + " " + inner.type + ")",
              () -> "struct_pack(" + name + " := " + inner.values.get() + ")",
              random);
      default ->
          nullable(
              "map(varchar, " + inner.type + ")",
              () ->
                  random.nextBoolean()
                      ? "map {}"
                      : "map {" + pick(TEXTS, random) + ": " + inner.values.get() + "}",
              random);
    };
  }

  private static Kind nullable(String type, Supplier<String> values, Random random) {
    return new Kind(
        type, () -> "(" + (random.nextInt(4) == 0 ? "null" : values.get()) + ")::" + type);
  }

  static String of(Random random) {
    List<String> names = new ArrayList<>(NAMES);
    Collections.shuffle(names, random);
    List<Kind> kinds =
        Stream.generate(() -> kind(random, 0)).limit(1L + random.nextInt(4)).toList();
    StringJoiner rows = new StringJoiner(", ");
    for (int row = 0; row < 8; row++) {
      rows.add(
          kinds.stream()
              .map(kind -> kind.values.get())
              .collect(Collectors.joining(", ", "(", ")")));
    }
    return "from (values "
        + rows
        + ") t(\""
        + String.join("\", \"", names.subList(0, kinds.size()))
        + "\") limit "
        + random.nextInt(9);
  }

  /// Gives eight rows of the columns `k1` and `k2`, of types that folders can name.
  static String keys(Random random) {
    List<String> types = new ArrayList<>(VALUES.keySet());
    types.removeAll(List.of("json", "blob"));
    StringJoiner columns = new StringJoiner(", ", "select ", "");
    for (String name : List.of("k1", "k2")) {
      String type = random.nextBoolean() ? "varchar" : pick(types, random);
      Kind kind = nullable(type, () -> pick(VALUES.get(type), random), random);
      columns.add("unnest(" + Stream.generate(kind.values).limit(8).toList() + ") " + name);
    }
    return columns.toString();
  }
}
