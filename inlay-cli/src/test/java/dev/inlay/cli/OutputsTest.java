package dev.inlay.cli;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.Inlay;
import dev.inlay.ReadOptions;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// What is left on disk, and what is printed.
class OutputsTest {
  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private List<String> names() throws IOException {
    try (Stream<Path> files = Files.list(folder)) {
      return files.map(file -> file.getFileName().toString()).sorted().toList();
    }
  }

  @Test
  void aFileIsReplacedOnlyOnRequestAndOnlyByAWholeOne() throws Exception {
    Path good = write("good.csv", "a\n1\n");
    Path output = write("out.parquet", "old");
    Files.setPosixFilePermissions(output, PosixFilePermissions.fromString("rw-r-----"));
    Run.of("convert", good, output).failed(1, "--overwrite");
    Run.of(
            "convert",
            write("bad.csv", "a,b\n" + "1,2\n".repeat(999) + "1,2,3\n"),
            output,
            "--overwrite",
            "--row-group-size",
            "10")
        .failed(1, "bad.csv, line 1001");
    assertThat(output).hasContent("old");
    Path link = Files.createSymbolicLink(folder.resolve("link.parquet"), output.getFileName());
    assertThat(Run.of("convert", good, link, "--overwrite").succeeded().err()).isEmpty();
    assertThat(Run.rows(output)).containsExactly("1");
    assertThat(link).isSymbolicLink();
    assertThat(PosixFilePermissions.toString(Files.getPosixFilePermissions(output)))
        .isEqualTo("rw-r-----");
    assertThat(names()).containsExactly("bad.csv", "good.csv", "link.parquet", "out.parquet");
  }

  @Test
  void statisticsDoNotHideNanFromAFilter() throws Exception {
    Path output = folder.resolve("out.parquet");
    String numbers =
        IntStream.range(0, 100_000).mapToObj(i -> i + ".5\n").collect(Collectors.joining());
    Run.of("convert", write("in.csv", "x\n" + numbers + "NaN\n"), output).succeeded();
    assertThat(Run.query("select count(*) from read_parquet(?) where x = 'NaN'", output))
        .containsExactly("1");
    assertThat(Run.query("select stats_max_value from parquet_metadata(?)", output))
        .containsExactly("NULL");
  }

  @Test
  void aNewFileHasOrdinaryPermissions() throws IOException {
    Path input = write("in.csv", "a\n1\n");
    Run.of("convert", input, folder.resolve("out.parquet")).succeeded();
    assertThat(Files.getPosixFilePermissions(folder.resolve("out.parquet")))
        .isEqualTo(Files.getPosixFilePermissions(input));
  }

  @Test
  void anInputIsNeverWrittenTo() throws IOException {
    Path input = write("in.csv", "a\n1\n");
    Run.of("convert", input, input, "--to", "parquet", "--overwrite").failed(2, "is an input");
    Run.of("count", input, "--bad-rows", input, "--overwrite").failed(2, "is an input");
    Run.of("convert", write("other.csv", "a\n2\n"), input, "--overwrite").failed(2, "--to csv");
    assertThat(input).hasContent("a\n1\n");
  }

  @Test
  void aFileThatChangesWhileItIsReadIsRefused() throws IOException {
    Path input = write("in.csv", "a\n1\n");
    ReadOptions appending =
        ReadOptions.builder()
            .progress(
                (_, _, _) -> {
                  try {
                    Files.writeString(input, "2\n", StandardOpenOption.APPEND);
                  } catch (IOException e) {
                    throw new UncheckedIOException(e);
                  }
                })
            .build();
    assertThatThrownBy(() -> Inlay.convert(input).with(appending).to(folder.resolve("out.parquet")))
        .hasMessageContaining("changed while it was read");
    assertThat(names()).containsExactly("in.csv");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      value = {
        "in.csv|a,b~1,x~2,y,z~3,w~|2,y,z|line 3",
        "in.csv|a,b~1,x~2,\"y~3,w~|2,\"y|line 3",
        "in.csv|a,b~1,x~3,w~4|4|line 4",
        "in.csv|a,b~1,x~two,\"y~z\"~3,w~|two,\"y~z\"|line 3",
        "in.jsonl|{\"a\":1,\"b\":\"x\"}~{\"a\":2,\"c\":[~{\"a\":3,\"b\":\"w\"}|{\"a\":2,\"c\":[|line"
            + " 2",
        "in.jsonl|{\"a\":2,\"c~{\"a\":1,\"b\":\"x\"}~{\"a\":3,\"b\":\"w\"}|{\"a\":2,\"c|line 1",
        "in.json|[{\"a\":1,\"b\":\"x\"},~{\"c\":1,\"c\":2},{\"a\":3,\"b\":\"w\"}]|{\"c\":1,\"c\":2}|line"
            + " 2",
        "in.jsonl|{\"a\":1,\"b\":\"x\"}~{\"a\":4},\"b\":5}~{\"a\":3,\"b\":\"w\"}|{\"a\":4},\"b\":5}|line"
            + " 2",
        "in.json|[~{\"a\":1,\"b\":\"x\"},~{\"a\":2,~{\"a\":3,\"b\":\"w\"}~]|{\"a\":2|line 4",
        "in.json|{\"d\":[{\"a\":1,\"b\":\"x\"},{\"a\":3,\"b\":\"w\"},{\"a\":|{\"a\":|line 1",
        "in.json|[[\"a\",1,\"two\",3],[\"b\",\"x\",\"y\",\"w\"]]|[\"two\",\"y\"]|line 1"
      })
  void badRowsAreSetAsideWholeAndLeaveNoTrace(String name, String text, String bad, String line)
      throws Exception {
    Path output = folder.resolve("out.parquet");
    Path badRows = folder.resolve("bad.txt");
    Run run =
        Run.of(
                "convert",
                write(name, text.replace('~', '\n')),
                output,
                "--type",
                "a=int64",
                "--bad-rows",
                badRows)
            .succeeded();
    assertThat(run.err()).contains("1 bad row");
    assertThat(Run.rows(output)).containsExactly("1|x", "3|w");
    assertThat(Files.readString(badRows))
        .startsWith("# ")
        .contains(line)
        .endsWith("\n" + bad.replace('~', '\n') + "\n");
  }

  @Test
  void schemaShowsTypesNullsAndReasons() throws IOException {
    Path input = write("in.jsonl", "{\"n\":\"1\",\"tags\":[{\"k\":\"x\"},{}]}\n{\"n\":\"\"}\n");
    assertThat(Run.of("schema", input).out())
        .isEqualTo(
            """
            column  type          nulls  why text
            n       int64             1
            tags    list<struct>      1
            tags.k  string            1  "x" on line 1 is text
            2 rows
            """);
  }

  /// Users keep schema files, so this text must stay readable as it stands.
  @Test
  void aVersionOneSchemaFileFixesTypesAndOrder() throws Exception {
    Path schema =
        write(
            "schema.json",
            """
            {"version": 1, "rows": 9, "columns": [
              {"name": "gone", "type": "date", "nulls": 0},
              {"name": "s", "type": "list<struct>", "nulls": 0, "fields": [{"name": "k", "type": "string", "nulls": 0, "reason": "forced"}]},
              {"name": "n", "type": "decimal(38,2)", "nulls": 0}]}
            """);
    Path output = folder.resolve("out.parquet");
    Run run =
        Run.of(
                "convert",
                write("in.jsonl", "{\"new\":1,\"n\":2,\"s\":[{\"k\":3}]}"),
                output,
                "--schema",
                schema)
            .succeeded();
    assertThat(Run.rows(output)).containsExactly("NULL|[{'k': 3}]|2.00|1");
    assertThat(run.err()).contains("all null: gone", "typed by their values: new");
    Run.of("count", folder.resolve("in.jsonl"), "--schema", write("other.json", "{\"version\": 2}"))
        .failed(2, "later Inlay");
  }

  @Test
  void wrongUsageSaysWhatToTry() {
    Run.of("convert", "only-one").failed(2, "input and the output");
    Run.of("convert", "a", "b", "--nope").failed(2, "inlay convert --help");
    Run.of("cuont").failed(2, "count");
    Run.of("count", "in.csv", "--threads", "0").failed(2, "--threads");
    Run.of("count", folder.resolve("missing.csv")).failed(1, "missing.csv", "no such file");
    assertThat(Run.of("convert", "--help").succeeded().out()).contains("Example:");
  }

  @Test
  void progressShowsShareRateAndTimeLeft() {
    assertThat(ProgressBar.line(1, 250_000_000, 1_000_000_000, 25))
        .isEqualTo("[######------------------] 25%  10 MB/s  1 min 15 s left");
    assertThat(ProgressBar.line(2, 1_500_000, -1, 1)).isEqualTo("1.5 MB  1.5 MB/s  pass 2");
  }
}
