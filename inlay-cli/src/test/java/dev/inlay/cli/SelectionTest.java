package dev.inlay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/// `head`, and the options of `convert` that keep part of a table.
class SelectionTest {
  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private static String numbers(int count, String pattern) {
    return IntStream.rangeClosed(1, count)
        .mapToObj(n -> pattern.replace("N", "" + n))
        .collect(Collectors.joining());
  }

  @Test
  void headStopsBeforeWhatItDoesNotNeed() throws IOException {
    Path csv = write("t.csv", "n,m\n" + numbers(300_000, "N,1\n") + "x,1,too many\n");
    Path json = write("t.json", "{\"rows\":[" + numbers(300_000, "{\"n\":N,\"m\":1},") + "cut off");
    for (Path file : List.of(csv, json)) {
      Run first = Run.of("head", file, "-n", 2).succeeded();
      assertThat(first.out()).isEqualTo("n,m\n1,1\n2,1\n");
      assertThat(first.err()).contains("the types come only from the start of the input: 2 rows");
      assertThat(Run.of("head", file, "--rows", "299999-300000").succeeded().out())
          .isEqualTo("n,m\n299999,1\n300000,1\n");
      Run.of("head", file, "--rows", "299999-").failed(1, "line ");
    }
  }

  @Test
  void headOfAWholeFileHasNoNote() throws IOException {
    Path file = write("t.csv", "n\n1\n2\n");
    assertThat(Run.of("head", file, "-n", 2).err()).isEmpty();
    assertThat(Run.of("head", file, "-n", 0).succeeded().out()).isEqualTo("n\n");
    assertThat(Run.of("head", file, "--rows", "5-9").succeeded().out()).isEqualTo("n\n");
    assertThat(Run.of("head", file, write("u.csv", "n\n3\n"), "--rows", "2-3").out())
        .isEqualTo("n\n2\n3\n");
    Run.of("head", file, "--rows", "0-3").failed(2, "counts from 1");
  }

  @Test
  void rowsAreFilteredSortedCutAndThenSelected() throws IOException {
    Path text = write("t.csv", "n,\"a, b\",Other name\n" + numbers(9, "N,xN,0\n"));
    Path parquet = folder.resolve("t.parquet");
    Run.of("convert", text, parquet).succeeded();
    for (Path file : List.of(text, parquet)) {
      assertThat(
              Run.of(
                      "convert",
                      file,
                      "-",
                      "--to",
                      "tsv",
                      "--select",
                      "other name, \"a, b\"",
                      "--rows",
                      "2-3",
                      "--sort-by",
                      "n desc",
                      "--where",
                      "n % 2 = 0")
                  .succeeded()
                  .out())
          .isEqualTo("Other name\t\"a, b\"\n0\tx6\n0\tx4\n");
      Run.of("convert", file, "-", "--select", "m").failed(2, "\"m\"", "\"a, b\"");
    }
  }

  @Test
  void aSelectedColumnIsMendedAfterALateSurprise() throws Exception {
    Path input =
        write(
            "t.jsonl",
            numbers(500, "{\"a\":N,\"b\":{\"kN\":1},\"c\":N}\n") + "{\"c\":\"x\",\"a\":0.5}\n");
    Path output = folder.resolve("out.parquet");
    assertThat(
            Run.of("convert", input, output, "--select", "c,a", "--row-group-size", "1kB")
                .succeeded()
                .err())
        .contains("some values: c")
        .hasLineCount(1);
    assertThat(Run.rows(output)).hasSize(501).startsWith("1|1.0").endsWith("x|0.5");
  }
}
