package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.common.SchemaFile;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Runs the model-labelled cases in the `.cases` files through `convert` and `schema`.
class CaseTablesTest {
  @TempDir Path folder;

  static Stream<String> values() throws IOException {
    return cases("values.cases");
  }

  static Stream<String> layouts() throws IOException {
    return cases("layouts.cases");
  }

  private static Stream<String> cases(String table) throws IOException {
    try (InputStream in = CaseTablesTest.class.getResourceAsStream(table)) {
      return new String(in.readAllBytes(), UTF_8)
          .lines()
          .filter(line -> line.contains(" :: ") && !line.startsWith("#"));
    }
  }

  @ParameterizedTest
  @MethodSource
  void values(String line) throws Exception {
    String[] parts = parts(line);
    parts[0] = "in.csv " + parts[0];
    parts[1] = "k;v\nx;" + parts[1].replace("|", "\nx;") + "\n";
    if (!parts[2].startsWith("exit")) {
      parts[2] = "k:string,v:" + parts[2].replace("|", " / x|").replace(" = ", " = x|");
    }
    check(line, parts);
  }

  @ParameterizedTest
  @MethodSource
  void layouts(String line) throws Exception {
    check(line, parts(line));
  }

  private static String[] parts(String line) {
    String unescaped =
        Pattern.compile("\\\\(u....|.)")
            .matcher(line)
            .replaceAll(
                escape ->
                    Matcher.quoteReplacement(
                        escape.group(1).length() > 1
                            ? Character.toString(Integer.parseInt(escape.group(1).substring(1), 16))
                            : escape.group().translateEscapes()));
    return unescaped.split(" :: ", -1);
  }

  private void check(String line, String[] parts) throws Exception {
    List<String> words = List.of(parts[0].strip().split(" +", -1));
    Path input = Files.writeString(folder.resolve(words.getFirst()), parts[1]);
    Path output = folder.resolve("out.parquet");
    List<String> options = words.subList(1, words.size());
    Run run = run(options, "convert", input, output);
    String found =
        run.exit() != 0
            ? "exit " + run.exit()
            : columns(run(options, "schema", input, "--json"))
                + " = "
                + String.join(" / ", Run.rows(output));
    assertThat(found.strip()).as(line + "\n" + run.err()).isEqualTo(parts[2]);
    assertThat(run.err()).as(line).contains(parts.length > 3 ? parts[3] : "");
    assertThat(Files.exists(output)).isEqualTo(run.exit() == 0);
    if (run.exit() == 0) {
      Path again = folder.resolve("again.parquet");
      run(options, "convert", input, again, "--schema", folder.resolve("schema.json")).succeeded();
      assertThat(Run.rows(again)).as("with its own schema: " + line).isEqualTo(Run.rows(output));
    }
  }

  private static Run run(List<String> options, Object... args) {
    return Run.of(Stream.concat(Stream.of(args), options.stream()).toArray());
  }

  private String columns(Run schema) throws IOException {
    Path file = Files.write(folder.resolve("schema.json"), schema.succeeded().bytes());
    return SchemaFile.read(file).stream()
        .map(column -> column.name() + ":" + column.type())
        .collect(Collectors.joining(","));
  }
}
