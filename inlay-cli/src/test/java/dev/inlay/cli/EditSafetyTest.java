package dev.inlay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.File;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Whatever happens during an edit, the user has the old table or the new one.
class EditSafetyTest {
  private static final int ROWS = 300_000;

  @TempDir Path folder;

  private Path table(String name, int rows, Object... writing) {
    Path table = folder.resolve(name);
    Path plain = folder.resolve("plain.parquet");
    Run.of(
            "sql",
            "select i as id, i % 3 as part, 0::bigint as n, md5(i::varchar) as text from range("
                + rows
                + ") t(i)",
            "-o",
            plain)
        .succeeded();
    Run.of(Stream.concat(Stream.of("convert", plain, table), Stream.of(writing)).toArray())
        .succeeded();
    return table;
  }

  private static String summary(Path table) {
    return Run.of(
            "sql",
            "select count(*), min(n), max(n) from '" + table + "'",
            "--to",
            "csv",
            "--no-cache")
        .succeeded()
        .out()
        .lines()
        .toList()
        .getLast();
  }

  private static Process start(Path table, String... options) throws IOException {
    List<String> command =
        new ArrayList<>(
            List.of(
                ProcessHandle.current().info().command().orElseThrow(),
                "-XX:TieredStopAtLevel=1",
                "--enable-native-access=ALL-UNNAMED",
                "-Djava.io.tmpdir=" + Files.createDirectories(table.resolveSibling("temporary")),
                "-cp",
                System.getProperty("java.class.path"),
                Main.class.getName(),
                "edit",
                table.toString()));
    command.addAll(List.of(options));
    return new ProcessBuilder(command)
        .redirectErrorStream(true)
        .redirectOutput(ProcessBuilder.Redirect.DISCARD)
        .start();
  }

  /// Waits until the edit has written something: a draft in its hidden folder, or SQLite's journal.
  private void awaitWriting(Process edit) {
    while (filesIn(folder.toFile())
        .noneMatch(
            file ->
                folder.relativize(file.toPath()).toString().matches("\\.inlay[^/]*/.*|.*-journal")
                    && file.length() > 10_000)) {
      assertThat(edit.isAlive()).as("the edit is under way").isTrue();
    }
  }

  /// Unlike `Files.walk`, this bears files that vanish.
  private static Stream<File> filesIn(File place) {
    File[] inside = place.listFiles();
    return inside == null ? Stream.of(place) : Stream.of(inside).flatMap(EditSafetyTest::filesIn);
  }

  @ParameterizedTest
  @CsvSource({
    "t.csv, --threads=2",
    "t.parquet, --threads=2",
    "t, --partition-by=part",
    "t.sqlite, --key=id"
  })
  void aKillLeavesATableThatCanBeEditedAgain(String name, String writing)
      throws IOException, InterruptedException {
    Path table = table(name, ROWS, writing);
    Process edit = start(table, "--set", "n=n+1");
    awaitWriting(edit);
    assertThat(edit.destroyForcibly().waitFor()).isNotZero();
    assertThat(summary(table)).isIn(ROWS + ",0,0", ROWS + ",1,1");
    Run.of("edit", table, "--set", "n=5", "--where", "id = 7").succeeded();
    assertThat(summary(table)).endsWith(",5");
  }

  @Test
  void aChangeByAnotherProgramIsKept() throws IOException, InterruptedException {
    Path table = table("t.csv", ROWS);
    Process edit = start(table, "--set", "n=n+1");
    awaitWriting(edit);
    Files.writeString(table, "-1,0,0,late\n", StandardOpenOption.APPEND);
    assertThat(edit.waitFor()).isNotZero();
    assertThat(summary(table)).isEqualTo(ROWS + 1 + ",0,0");
  }

  @ParameterizedTest
  @CsvSource({"t.csv, --threads=2", "t, --partition-by=part", "t.sqlite, --key=id"})
  void editsAtOnceAllCount(String name, String writing) throws IOException, InterruptedException {
    Path table = table(name, 1000, writing);
    Process other = start(table, "--set", "n=n+1");
    int edits = 1;
    for (; other.isAlive(); edits += 2) {
      IntStream.range(0, 2)
          .parallel()
          .forEach(_ -> Run.of("edit", table, "--set", "n=n+1").succeeded());
    }
    assertThat(other.waitFor()).isZero();
    assertThat(summary(table)).isEqualTo("1000," + edits + "," + edits);
  }

  @ParameterizedTest
  @CsvSource({
    "t.csv, --threads=2",
    "t.parquet, --row-group-size=1000",
    "t, --partition-by=part",
    "t.sqlite, --key=id",
    "t.arrow, --threads=2"
  })
  void aValueThatFailsLateChangesNothing(String name, String writing) {
    Path table = table(name, 20_000, writing);
    Run.of("edit", table, "--set", "n=if(id = 19999, 1.5, 1)").failed(1, "\"n\"", "1.5");
    assertThat(summary(table)).isEqualTo("20000,0,0");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder(name, "plain.parquet");
  }

  @ParameterizedTest
  @ValueSource(strings = {"t.csv", "t.parquet", "t.sqlite", "t.avro"})
  void keepsPermissionsAndLinks(String name) throws IOException {
    Path table = table(name, 3);
    Path link = Files.createSymbolicLink(folder.resolve("link-" + name), table);
    Set<PosixFilePermission> mode = PosixFilePermissions.fromString("rw-r-----");
    Files.setPosixFilePermissions(table, mode);
    Run.of("edit", link, "--set", "n=2").succeeded();
    assertThat(link).isSymbolicLink();
    assertThat(Files.getPosixFilePermissions(table)).isEqualTo(mode);
    assertThat(summary(table)).isEqualTo("3,2,2");
  }
}
