package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// `cases/check-parquet` has the inputs that only other writers make.
class ParquetInputsTest {
  @TempDir Path folder;

  private Path parquet(String name, String query, Object... options) throws IOException {
    Path file = folder.resolve(name);
    Files.createDirectories(file.getParent());
    Run.of(Stream.concat(Stream.of("sql", query, "-o", file), Stream.of(options)).toArray())
        .succeeded();
    return file;
  }

  @Test
  void everyCommandTakesParquetWhateverItsName() throws IOException {
    Path file =
        parquet(
            "a[1]*.bin", "select range n, {'x': nullif(n, 1)} s from range(3)", "--to", "parquet");
    parquet("a1.bin", "select 1", "--to", "parquet");
    assertThat(Run.of("count", file).succeeded().out()).isEqualTo("3\n");
    assertThat(Run.of("schema", file).succeeded().out())
        .containsPattern("s.x +int64 +1\n")
        .endsWith("3 rows\n");
    assertThat(Run.of("head", file, "--rows", 2).succeeded().out())
        .isEqualTo("n,s\n1,\"{\"\"x\"\":null}\"\n");
    Run.of("schema", file, "--type", "n=string").failed(2, "do not apply");
  }

  @Test
  void foldersAddColumnsByTheValueRules() throws IOException {
    parquet("key=5/d/zip=007/day=31.01.2024/a.parquet", "select 1::int n");
    parquet(
        "key=5/d/zip=010/day=__HIVE_DEFAULT_PARTITION__/a.parquet",
        "select 2::bigint n, 'own' zip, true extra");
    assertThat(Run.of("head", folder.resolve("key=5/d")).succeeded().out())
        .isEqualTo("n,zip,day,extra\n1,007,2024-01-31,\n2,own,,true\n");
  }

  @Test
  void filesThatDisagreeOnATypeAreWidenedOrRefused() throws IOException {
    Path whole = parquet("a.parquet", "select 9007199254740993 n");
    Path real =
        parquet(
            "b.parquet", "select 0.5::double n, '2020-01-01 00:00:00.000000001'::timestamp_ns t");
    Run.of("head", whole, real).failed(1, "a.parquet", "b.parquet", "\"n\"");
    Run.of("head", whole, parquet("s.parquet", "select 'x' n")).failed(1, "VARCHAR in");
    assertThat(
            Run.of(
                    "head",
                    parquet("small.parquet", "select 7::bigint n, '2020-01-01'::timestamp t"),
                    real)
                .succeeded()
                .out())
        .isEqualTo("n,t\n7.0,2020-01-01 00:00:00\n0.5,2020-01-01 00:00:00.000000001\n");
    parquet("d/n=1/p.parquet", "select 9007199254740993 n");
    parquet("d/n=2.5/p.parquet", "select 1 m");
    Run.of("head", folder.resolve("d")).failed(1, "\"n\"");
    Path text = Files.writeString(folder.resolve("c.csv"), "n\n1\n");
    assertThat(Run.of("convert", text, whole, "-", "--to", "csv", "--select", "n").out())
        .isEqualTo("n\n1\n9007199254740993\n");
  }

  @Test
  void damageIsAnError() throws IOException {
    Path file =
        parquet(
            "t.parquet",
            "select hash(range) // 2 + 0.0::double n from range(2000)",
            "--compression",
            "none");
    byte[] bytes = Files.readAllBytes(file);
    bytes[bytes.length / 2] ^= 1;
    Files.write(file, bytes);
    Run.of("convert", file, folder.resolve("out.csv"))
        .failed(1, "column \"n\" in row group 1", "checksum");
    Files.write(file, Arrays.copyOf(bytes, bytes.length - 1));
    Run.of("count", file).failed(1, "cut off");
    assertThat(folder.resolve("out.csv")).doesNotExist();
  }

  @Test
  void damageIsAnErrorInAColumnThatSqlRenames() throws IOException {
    Path file =
        parquet(
            "t.parquet",
            "select 1 n, hash(range) // 2 + 0.0::double unit_price from range(2000)",
            "--compression",
            "none");
    // SQL knows a name with a NUL, like an empty one, by another than the file has.
    byte[] bytes =
        Files.readString(file, ISO_8859_1)
            .replace("unit_price", "unit\0price")
            .getBytes(ISO_8859_1);
    bytes[bytes.length / 2] ^= 1;
    Files.write(file, bytes);
    Run.of("convert", file, folder.resolve("out.csv"), "--select", "unit_price")
        .failed(1, "in row group 1", "checksum");
  }

  @Test
  void rowGroupsAndMetadataAreAsAsked() throws Exception {
    Path input =
        Files.writeString(
            folder.resolve("t.json"),
            "{\"by\":\"Ada\",\"rows\":[" + "{\"a\":1},".repeat(6999) + "{\"a\":2}]}");
    Path first = folder.resolve("first.parquet");
    Path second = folder.resolve("second.parquet");
    Run.of("convert", input, first, "--where", "a > 0").succeeded();
    Run.of("convert", first, second, "--row-group-size", 3000).succeeded();
    assertThat(
            Run.query(
                "select row_group_num_rows, encodings like '%DICT%' from parquet_metadata(?)",
                second))
        .containsExactly("3000|true", "3000|true", "1000|true");
    assertThat(Run.query("select decode(value) from parquet_kv_metadata(?)", second))
        .containsExactly("\"Ada\"");
  }

  @Test
  void typesThatInlayLacksAreKeptWithANoteOrRefused() throws Exception {
    Path file = folder.resolve("t.parquet");
    String query =
        "select 18446744073709551615::ubigint a, 255::utinyint b,"
            + " '00000000-0000-0000-8000-00000000000f'::uuid c, interval '-1 month 2 days"
            + " 30:00:00.5' d, 'y'::enum('x', 'y') e, map {1: 2} f, [1, 2]::int[2] g,"
            + " '10:00:00-02:30'::timetz h, '2020-01-01 00:00:01'::timestamp_s i, 1 a";
    assertThat(Run.of("sql", query, "-o", file).succeeded().err())
        .contains("a (uint64 as decimal(20,0))", "c (uuid as string)", "now a_2");
    assertThat(Run.rows(file))
        .containsExactly(
            "18446744073709551615|255|00000000-0000-0000-8000-00000000000f|-1 month 2 days"
                + " 30:00:00.500|y|[{'key': 1, 'value': 2}]|[1, 2]|10:00:00-02:30|2020-01-01"
                + " 00:00:01|1");
    assertThat(Run.of("sql", "select interval '-3000000 hours' i").out())
        .isEqualTo("i\n-3000000:00:00\n");
    Run.of("sql", "select '[1,]'::json j").failed(1, "not strictly JSON");
    Run.of("sql", "select '101'::bit b").failed(1, "\"b\"", "bit", "varchar");
    Run.of("sql", "select (10 ** 38)::hugeint // 2 * 3 n").failed(1, "38 digits");
  }
}
