package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/// The bytes of a text file before and after an edit.
class EditTextTest {
  @TempDir Path folder;

  private static Arguments edit(String name, String before, String after, String... options) {
    return Arguments.of(name, before, after, options);
  }

  @SuppressWarnings("StringConcatToTextBlock") // The line ends are what is tested.
  static Stream<Arguments> edits() {
    return Stream.of(
        edit(
            "t.csv",
            "Report\r\n\r\n"
                + "id;name;born;pay\r\n"
                + "1;\"Ann\";13.04.1990;1.234,50\r\n"
                + "7;Bob;25.12.1985;10,00\r\n"
                + "9;NA;NA;3,10",
            "Report\r\n\r\n"
                + "id;name;born;pay\r\n"
                + "1;\"Ann\";13.04.1990;1.234,50\r\n"
                + "7;\"B;b\";03.02.2001;10.000,00\r\n"
                + "9;NA;NA;3,10",
            "--set=name='B;b'",
            "--set=born='2001-02-03'",
            "--set=pay=pay*1000",
            "--where=id=7"),
        edit(
            "t.csv",
            "\uFEFFid,n,ok\n1,NA,TRUE\n2,5,FALSE\n\n3,6,TRUE\n",
            "\uFEFFid,n,ok\n1,NA,TRUE\n2,NA,TRUE\n\n3,6,TRUE\n",
            "--set=n=null",
            "--set=ok=true",
            "--where=id=2"),
        edit("t.csv", "id,x\n1,1.50\n2,1e3\n", "id,x\n1,1.50\n2,1e3\n", "--set=x=x"),
        edit("t.csv", "a,b\n1,\"x\ny\"\n2,z\n", "a,b\n2,z\n", "--delete", "--where=a=1"),
        edit("t.csv", "a,b\n1,2\n3,4\n", "a,b\n2,1\n4,3\n", "--set=a=b", "--set=b=a"),
        edit(
            "t.tsv",
            "a\tb\tc\n007\tx\t1.0\n",
            "z\tc\td\n007\t1.0\tx!\n",
            "--rename=a=z",
            "--drop=b",
            "--add=d=b || '!'"),
        edit(
            "t.jsonl",
            "{\"a\": 1, \"b\": {\"c\": [1.0]}, \"s\": \"\\u00e9\"}\n{\"a\": 2}\n",
            "{\"a\": 5, \"b\": {\"c\": [1.0]}, \"s\": \"\\u00e9\"}\n{\"a\": 2}\n",
            "--set=a=5",
            "--where=a=1"),
        edit(
            "t.jsonl",
            "{\"a\":1,\"b\":null}\n{\"a\":2,\"b\":null}\n",
            "{\"a\":1,\"b\":4}\n{\"a\":2,\"b\":null}\n",
            "--set=b=4",
            "--where=a=1"),
        edit(
            "t.json",
            "[\n  {\"a\": 1},\n  {\"a\": 2}\n]\n",
            "[\n  {\"a\": 1}\n]\n",
            "--delete",
            "--where=a=2"),
        edit(
            "t.fwf",
            "id  name    pay\n1   Ann    1.50\n2   Bob   10.00\n",
            "id  name    pay\n1   Ann    1.50\n2   Cy     2.00\n",
            "--set=name='Cy'",
            "--set=pay=2",
            "--where=id=2"));
  }

  @ParameterizedTest
  @MethodSource("edits")
  void changesOnlyWhatWasAsked(String name, String before, String after, String[] options)
      throws IOException {
    Path file = Files.writeString(folder.resolve(name), before);
    run(file, options, "--dry-run").succeeded();
    run(file, options, "-o", folder.resolve("copy-" + name)).succeeded();
    assertThat(Files.readString(file)).isEqualTo(before);
    assertThat(Files.readString(folder.resolve("copy-" + name))).isEqualTo(after);
    run(file, options).succeeded();
    assertThat(Files.readString(file)).isEqualTo(after);
  }

  private static Run run(Path file, String[] options, Object... more) {
    return Run.of(
        Stream.of(new Object[] {"edit", file}, options, more).flatMap(Stream::of).toArray());
  }

  @ParameterizedTest
  @ValueSource(strings = {"windows-1252", "x-UTF-16LE-BOM", "UTF-16"})
  void keepsTheEncoding(Charset encoding) throws IOException {
    Path file = Files.write(folder.resolve("t.csv"), "id,name\n1,Zoë\n2,Bob\n".getBytes(encoding));
    Run.of(
            Stream.concat(
                    Stream.of("edit", file, "--set=name='René'", "--where=id=2"),
                    Stream.of("--encoding=" + encoding).filter(option -> option.endsWith("1252")))
                .toArray())
        .succeeded();
    assertThat(file).hasBinaryContent("id,name\n1,Zoë\n2,René\n".getBytes(encoding));
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '`',
      textBlock =
          """
          --delete                  | 2 | --where
          --set=age=1.5             | 1 | 1.5
          --set=age='old'           | 1 | old
          --set=born='2020-02-30'   | 1 | 2020-02-30
          --set=aeg=1               | 2 | aeg
          --set=age=nope            | 2 | nope
          --set=age=unnest([1, 2])  | 2 | one value
          --add=age=1               | 2 | age
          --rename=age=id           | 2 | id
          --drop=id,age,born        | 2 | column
          --append=-                | 1 | "more", which the table lacks, and lack "born"
          """)
  void refusesWhatDoesNotFit(String option, int exit, String message) throws IOException {
    String text = "id,age,born\n1,30,1990-01-02\n";
    Path file = Files.writeString(folder.resolve("t.csv"), text);
    Run.piping("id,age,more\n2,3,4\n".getBytes(UTF_8), "edit", file, option).failed(exit, message);
    assertThat(Files.readString(file)).isEqualTo(text);
  }

  @Test
  void aDryRunShowsBeforeAndAfter() throws IOException {
    Path file = Files.writeString(folder.resolve("t.csv"), "id,age\n1,30\n2,41\n");
    assertThat(
            Run.of("edit", file, "--set=age=age+1", "--where=id=2", "--dry-run").succeeded().out())
        .containsPattern("before\\W+41\\W+2\\nafter\\W+42\\W+2\\n1 row changed");
  }
}
