package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class TextOutputsTest {
  @TempDir Path folder;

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
  void arraysUnderYearsAreNotReadBackAsColumns() throws IOException {
    String table = "country,2019,2020\nUS,1,2\nFR,3,4\nDE,5,6\n";
    byte[] arrays =
        Run.piping(table.getBytes(UTF_8), "convert", "-", "-", "--to", "json", "--shape", "arrays")
            .bytes();
    assertThat(Run.piping(arrays, "convert", "-", "-", "--to", "csv").out()).isEqualTo(table);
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
        .failed(2, "tsv takes --compression zstd, gzip, none");
    Run.of("convert", input, folder.resolve("o.tsv.gz"), "--compression", "zstd")
        .failed(2, "contradicts");
    Run.of("convert", input, folder.resolve("o.tsv.zip")).failed(2, "zip");
    Run.of("convert", input, folder.resolve("o.parquet.gz")).failed(2, "compressed inside");
    Run.of("convert", input, folder.resolve("o.ods")).failed(2, "--to");
    assertThat(folder.toFile().list()).containsExactly("t.csv");
  }
}
