package dev.inlay;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/// A seeded table of any nesting, and its text in the ways that people's programs write it.
final class RandomTable {
  private static final List<String> PIECES =
      List.of(
          "a",
          "Z",
          " ",
          ",",
          "\"",
          "\n",
          "\r\n",
          "\\",
          "é",
          "東京",
          "😀",
          "\t",
          "},{",
          "]",
          "\u0001",
          "\uDBFF\uDFFF",
          "1,2\n3,4");

  /// Makes the value of a row, given how far through the table it is.
  private interface Maker {
    Object make(double progress);
  }

  private final Random random;
  final List<Map<String, Object>> rows = new ArrayList<>();

  RandomTable(long seed, int rowCount, int depth) {
    random = new Random(seed);
    Map<String, Maker> columns = fields(depth);
    for (int row = 0; row < rowCount; row++) {
      Map<String, Object> cells = new LinkedHashMap<>(Map.of("id", row));
      cells.putAll(object(columns, (double) row / rowCount));
      rows.add(cells);
    }
  }

  private Map<String, Maker> fields(int depth) {
    Map<String, Maker> fields = new LinkedHashMap<>();
    for (int i = random.nextInt(depth == 0 ? 8 : 4); i >= 0; i--) {
      fields.put("f" + i, nullable(maker(depth)));
    }
    return fields;
  }

  private static Map<String, Object> object(Map<String, Maker> fields, double progress) {
    Map<String, Object> object = new LinkedHashMap<>();
    fields.forEach((name, maker) -> object.put(name, maker.make(progress)));
    return object;
  }

  /// Some columns are full, some sparse, and some start late.
  private Maker nullable(Maker maker) {
    double nulls = List.of(0.0, 0.0, 0.2, 0.97).get(random.nextInt(4));
    double start = random.nextInt(5) == 0 ? random.nextDouble() : 0;
    return progress ->
        progress < start || random.nextDouble() < nulls ? null : maker.make(progress);
  }

  private Maker maker(int depth) {
    int kind = depth == 0 ? -1 : random.nextInt(6);
    if (kind == 0) {
      Map<String, Maker> fields = fields(depth - 1);
      return progress -> object(fields, progress);
    }
    if (kind == 1 || kind == 2) {
      Maker item = nullable(maker(depth - 1));
      return progress ->
          Stream.generate(() -> item.make(progress)).limit(random.nextInt(4)).toList();
    }
    if (kind == 3) {
      Maker value = nullable(scalar());
      return progress -> {
        Map<String, Object> map = new LinkedHashMap<>();
        for (int i = random.nextInt(5); i > 0; i--) {
          map.put("k" + random.nextInt(rows.size() < 300 ? 9 : 5000), value.make(progress));
        }
        return map;
      };
    }
    return scalar();
  }

  private Maker scalar() {
    Maker fresh = freshScalar();
    if (random.nextBoolean()) {
      return fresh;
    }
    List<Object> few =
        Stream.generate(() -> fresh.make(random.nextDouble()))
            .limit(1 + random.nextInt(40))
            .toList();
    return _ -> few.get(random.nextInt(few.size()));
  }

  private Maker freshScalar() {
    double surprise = random.nextDouble();
    return switch (random.nextInt(11)) {
      case 0 -> _ -> random.nextBoolean();
      case 1 -> _ -> random.nextLong() >> random.nextInt(64);
      case 2 ->
          _ ->
              random.nextInt(50) == 0
                  ? Double.NaN
                  : random.nextGaussian() * Math.pow(10, random.nextInt(-9, 6));
      case 3 ->
          progress ->
              progress < surprise
                  ? (Object) random.nextInt(1000)
                  : (Object) (random.nextInt(-999, 999) / 8.0);
      case 4 ->
          _ ->
              new BigDecimal(new BigInteger(100, random).setBit(99), 6)
                  .multiply(BigDecimal.valueOf(random.nextInt(3) - 1));
      case 5 -> _ -> moment().toLocalDate();
      case 6 -> _ -> moment().toLocalTime();
      case 7 -> _ -> moment();
      case 8 -> _ -> moment().toInstant(ZoneOffset.UTC);
      case 9 -> progress -> progress < surprise ? Integer.toString(random.nextInt(1000)) : text();
      default -> _ -> text();
    };
  }

  private LocalDateTime moment() {
    return LocalDateTime.ofEpochSecond(
        random.nextLong(-2_000_000_000L, 4_000_000_000L),
        random.nextBoolean() ? 0 : 1000 * random.nextInt(1_000_000),
        ZoneOffset.UTC);
  }

  private String text() {
    StringBuilder text = new StringBuilder("x");
    for (int i = random.nextInt(random.nextInt(8) == 0 ? 90 : 6); i > 0; i--) {
      text.append(PIECES.get(random.nextInt(PIECES.size())));
    }
    return text.toString();
  }

  /// Returns JSON Lines, an array on one line, an indented array, or indented objects in a row.
  String json() {
    int shape = random.nextInt(4);
    String gap = shape < 2 ? List.of("", " ").get(random.nextInt(2)) : "\n  ";
    boolean quotesAll = random.nextBoolean();
    Stream<String> records = rows.stream().map(row -> json(row, gap, quotesAll));
    return shape % 3 == 0
        ? records.collect(Collectors.joining("\n"))
        : records.collect(Collectors.joining("," + gap, "[", "]"));
  }

  private String json(Object value, String gap, boolean quotesAll) {
    return switch (value) {
      case null -> "null";
      case Map<?, ?> map -> {
        List<String> members = new ArrayList<>();
        map.forEach(
            (key, field) -> {
              if (field != null || random.nextBoolean()) {
                members.add(gap + "\"" + key + "\":" + json(field, gap, quotesAll));
              }
            });
        if (random.nextInt(10) == 0) {
          Collections.shuffle(members, random);
        }
        yield "{" + String.join(",", members) + gap + "}";
      }
      case List<?> list ->
          list.stream()
              .map(item -> json(item, gap, quotesAll))
              .collect(Collectors.joining("," + gap, "[", "]"));
      default ->
          quotesAll || !(value instanceof Number || value instanceof Boolean)
              ? jsonString(spell(value))
              : spell(value);
    };
  }

  private String jsonString(String text) {
    boolean ascii = random.nextBoolean();
    StringBuilder json = new StringBuilder("\"");
    text.chars()
        .forEach(
            c -> {
              if (c < ' ' || (ascii && c > '~')) {
                json.append("\\u").append(HexFormat.of().toHexDigits((char) c));
              } else {
                json.append(c == '"' || c == '\\' ? "\\" : "").append((char) c);
              }
            });
    return json.append('"').toString();
  }

  /// Returns delimited text, for a table of depth 0.
  String csv() {
    String delimiter = List.of(",", ";", "\t", "|").get(random.nextInt(4));
    String lineEnd = List.of("\n", "\r\n", "\r").get(random.nextInt(3));
    boolean quotesAll = random.nextInt(4) == 0;
    StringBuilder csv = new StringBuilder(String.join(delimiter, rows.getFirst().keySet()));
    for (Map<String, Object> row : rows) {
      StringJoiner line = new StringJoiner(delimiter, lineEnd, "");
      for (Object value : row.values()) {
        String cell = value == null ? "" : spell(value);
        boolean quoted =
            value != null
                && (quotesAll || cell.chars().anyMatch(c -> ("\r\n" + delimiter).indexOf(c) >= 0));
        line.add(quoted ? "\"" + cell.replace("\"", "\"\"") + "\"" : cell);
      }
      csv.append(line);
    }
    return csv + (random.nextBoolean() ? lineEnd : "");
  }

  private static String spell(Object value) {
    return value instanceof BigDecimal decimal ? decimal.toPlainString() : value.toString();
  }

  /// Reduces a value to what must survive: a number's value, and the fields that are not null.
  static Object essence(Object value) {
    return switch (value) {
      case null -> null;
      case Map<?, ?> map -> {
        Map<Object, Object> fields = new HashMap<>();
        map.forEach((key, field) -> fields.compute(key, (_, _) -> essence(field)));
        yield fields;
      }
      case List<?> list -> list.stream().map(RandomTable::essence).toList();
      case Double real when real.isNaN() -> real;
      case Number number -> new BigDecimal(number.toString()).stripTrailingZeros();
      case String text when text.equals("{}") -> Map.of();
      case String text when text.matches("\\d+") -> essence(Long.valueOf(text));
      default -> value;
    };
  }
}
