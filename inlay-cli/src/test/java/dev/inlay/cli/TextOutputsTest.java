package dev.inlay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.StringJoiner;
import java.util.TreeMap;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

class TextOutputsTest {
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

  @TempDir Path folder;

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

  private static String randomTable(Random random) {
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

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("inlay.seeds", 36));
  }

  /// DuckDB's own reading of the query is the reference.
  @ParameterizedTest
  @MethodSource("seeds")
  void everyFormatReadsBackTheSame(int seed) throws Exception {
    String query = randomTable(new Random(seed));
    Path original = folder.resolve("original.parquet");
    Run.of("sql", query, "-o", original).succeeded();
    List<String> expected =
        Run.query("select columns(*)::varchar from (" + query + ") where ? is not null", original);
    assertThat(Run.rows(original)).as(query).isEqualTo(expected);
    Path schema =
        Files.write(folder.resolve("schema.json"), Run.of("schema", "--json", original).bytes());
    String codec = List.of("", "", ".gz", ".zst", ".bz2", ".xz").get(seed % 6);
    for (String format : List.of("csv", "tsv", "jsonl", "json")) {
      Path text = folder.resolve("t." + format + codec);
      Path again = folder.resolve("again." + format);
      Path back = folder.resolve(format + ".parquet");
      Run.of("convert", original, text).succeeded();
      Run.of("convert", text, back, "--schema", schema, "--keep-empty-rows").succeeded();
      assertThat(Run.rows(back)).as(format + " of " + query).isEqualTo(expected);
      assertThat(Run.of("schema", "--json", back).out()).isEqualTo(Files.readString(schema));
      Run.of("convert", text, again, "--schema", schema, "--keep-empty-rows").succeeded();
      assertThat(again).hasBinaryContent(Run.of("convert", original, "-", "--to", format).bytes());
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"csv", "tsv.gz", "jsonl.zst", "json"})
  void duckDbReadsManyBatchesOfText(String ending) throws SQLException {
    String query =
        "select range n, n / 8 x, 'a,\"' || chr(10) || n t, date '2000-01-01' + n::int d from"
            + " range(200000)";
    Path text = folder.resolve("t." + ending);
    Run.of("sql", query, "-o", text).succeeded();
    String reader = ending.contains("json") ? "read_json" : "read_csv";
    assertThat(
            Run.query(
                "select count(*) from ("
                    + query
                    + ") a positional join "
                    + reader
                    + "(?) b where a = b",
                text))
        .containsExactly("200000");
  }

  @Test
  void textIsWrittenUnderTheTypesOfItsLastRow() throws IOException {
    Path input =
        Files.writeString(
            folder.resolve("t.csv"),
            "a;b\n" + "01.02.2024;5\n".repeat(400_000) + "03.02.2024;0,5\n");
    assertThat(Run.of("convert", input, "-", "--to", "jsonl").succeeded().out().lines().distinct())
        .containsExactly("{\"a\":\"2024-02-01\",\"b\":5.0}", "{\"a\":\"2024-02-03\",\"b\":0.5}");
  }

  @Test
  void aCellThatIsNoListIsAnErrorWithItsLine() throws IOException {
    Path input =
        Files.writeString(folder.resolve("t.csv"), "a,b\n[1],x\nNA,1\n[2,\"{\"\"k\"\": 1}\"\n");
    Run.of("convert", input, "-", "--type", "a=list<int64>").failed(1, "line 4", "\"[2\"");
    assertThat(
            Run.of("convert", input, "-", "--to", "jsonl", "--type", "b=json", "--select", "b")
                .out())
        .isEqualTo("{\"b\":\"x\"}\n{\"b\":1}\n{\"b\":{\"k\":1}}\n");
  }

  @Test
  void optionsThatContradictTheFormatAreRefused() throws IOException {
    Path input = Files.writeString(folder.resolve("t.csv"), "a\n1\n");
    Run.of("convert", input, folder.resolve("o.tsv"), "--compression", "snappy")
        .failed(2, "Parquet only");
    Run.of("convert", input, folder.resolve("o.tsv.gz"), "--compression", "zstd")
        .failed(2, "contradicts");
    Run.of("convert", input, folder.resolve("o.tsv.zip")).failed(2, "zip");
    Run.of("convert", input, folder.resolve("o.parquet.gz")).failed(2, "compressed inside");
    Run.of("convert", input, folder.resolve("o.xlsx")).failed(2, "--to");
    assertThat(folder.toFile().list()).containsExactly("t.csv");
  }
}
