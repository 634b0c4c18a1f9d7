package dev.inlay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Takes random tables through every format and back. DuckDB's own reading is the reference.
class RoundTripsTest {
  @TempDir Path folder;
  private List<String> rows = List.of();
  private String schemaJson = "";

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("inlay.seeds", 15));
  }

  private Path original(String query) throws SQLException {
    Path original = folder.resolve("original.parquet");
    Run.of("sql", query, "-o", original).succeeded();
    rows = Run.rows(original);
    schemaJson = Run.of("schema", "--json", original).out();
    assertThat(rows)
        .as(query)
        .isEqualTo(
            Run.query(
                "select columns(*)::varchar from (" + query + ") where ? is not null", original));
    return original;
  }

  private static String pick(int seed, String... choices) {
    return choices[seed % choices.length];
  }

  private void assertComesBack(
      Path original, String name, List<Object> writing, List<Object> reading) throws SQLException {
    Path stored = folder.resolve(name);
    Path back = folder.resolve(name + "-back.parquet");
    Run.of(Stream.concat(Stream.of("convert", original, stored), writing.stream()).toArray())
        .succeeded();
    Run.of(Stream.concat(Stream.of("convert", stored, back), reading.stream()).toArray())
        .succeeded();
    assertThat(Run.rows(back)).as(name).isEqualTo(rows);
    assertThat(Run.of("schema", "--json", back).out()).as(name).isEqualTo(schemaJson);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void textComesBackUnderItsSchema(int seed) throws Exception {
    Path original = original(RandomQuery.of(new Random(seed)));
    Path schema = Files.writeString(folder.resolve("schema.json"), schemaJson);
    List<Object> reading = List.of("--schema", schema, "--keep-empty-rows");
    for (String format : List.of("csv", "tsv", "jsonl", "json")) {
      String name = "t." + format + pick(seed, "", "", ".gz", ".zst", ".bz2", ".xz");
      assertComesBack(original, name, List.of(), reading);
      Path again = folder.resolve("again." + format);
      Run.of("convert", folder.resolve(name), again, "--schema", schema, "--keep-empty-rows")
          .succeeded();
      assertThat(again).hasBinaryContent(Run.of("convert", original, "-", "--to", format).bytes());
    }
    assertComesBack(original, "t.xlsx", List.of(), reading);
    for (String shape : List.of("arrays", "columns")) {
      assertComesBack(
          original,
          shape + ".json",
          List.of("--shape", shape),
          List.of("--schema", schema, "--shape", shape));
    }
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void aFormatWithTypesComesBackByItself(int seed) throws Exception {
    Path original = original(RandomQuery.of(new Random(seed)));
    assertComesBack(
        original,
        "t.arrow",
        List.of("--compression", pick(seed, "none", "lz4", "zstd")),
        List.of());
    assertComesBack(
        original,
        "t.arrows",
        List.of("--compression", pick(seed, "zstd", "none", "lz4")),
        List.of());
    assertComesBack(
        original,
        "t.avro",
        List.of("--compression", pick(seed, "none", "gzip", "snappy", "zstd")),
        List.of());
    assertComesBack(original, "t.db", List.of(), List.of());
    assertComesBack(original, "t.fwf" + pick(seed, "", "", ".gz"), List.of(), List.of());
    assertComesBack(original, "parts", List.of("--max-file-size", "1kB"), List.of());
  }

  /// Many rows make many batches, and slices of them that start anywhere.
  @ParameterizedTest
  @MethodSource("seeds")
  void arrowIsQueriedAsParquetIs(int seed) throws Exception {
    Path original = folder.resolve("original.parquet");
    Run.of(
            "sql",
            "select t.* from ("
                + RandomQuery.of(new Random(seed))
                + ") t, range(900) r order by hash(r.range, t)",
            "-o",
            original)
        .succeeded();
    Path arrow = folder.resolve("t.arrow");
    Run.of("convert", original, arrow).succeeded();
    String expected = Run.of("convert", original, "-", "--to", "jsonl").succeeded().out();
    assertThat(
            Run.of("sql", "from '" + arrow + "'", "--to", "jsonl", "--no-cache").succeeded().out())
        .isEqualTo(expected);
    Path regrouped = folder.resolve("regrouped.parquet");
    Run.of("convert", arrow, regrouped, "--row-group-size", 1001).succeeded();
    assertThat(Run.of("convert", regrouped, "-", "--to", "jsonl").out()).isEqualTo(expected);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void partitionsOfAnyValueComeBack(int seed) throws Exception {
    Random random = new Random(seed);
    Path original =
        original(
            "from ("
                + RandomQuery.keys(random)
                + ") positional join ("
                + RandomQuery.of(random)
                + ") positional join (select range \"row\" from range(8))");
    Path dataset = folder.resolve("dataset");
    Run.of(
            "convert",
            original,
            dataset,
            "--partition-by",
            pick(seed, "k1", "k2,k1"),
            "--to",
            pick(seed, "parquet", "parquet", "arrow", "parquet", "avro"))
        .succeeded();
    Path back = folder.resolve("back.parquet");
    Run.of("convert", dataset, back, "--sort-by", "\"row\"").succeeded();
    assertThat(Run.rows(back)).isEqualTo(rows);
    assertThat(Run.of("schema", "--json", back).out()).isEqualTo(schemaJson);
  }
}
