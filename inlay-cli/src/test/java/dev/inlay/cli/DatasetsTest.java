package dev.inlay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class DatasetsTest {
  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private static List<String> filesIn(Path dataset) throws IOException {
    try (Stream<Path> all = Files.walk(dataset)) {
      return all.filter(Files::isRegularFile)
          .map(file -> dataset.relativize(file).toString())
          .sorted()
          .toList();
    }
  }

  private static String sql(String query) {
    return Run.of("sql", query, "--no-cache").succeeded().out();
  }

  @Test
  void valuesNeverLeaveTheFolder() throws IOException {
    Path input =
        write(
            "in.csv",
            "k,n\n../../x,1\n..,2\n\"\",3\n,4\n007,5\nZürich,6\n__HIVE_DEFAULT_PARTITION__,7\n");
    Path dataset = folder.resolve("out");
    assertThat(Run.of("convert", input, dataset, "--partition-by", "k").succeeded().err())
        .contains("Spark");
    assertThat(filesIn(dataset))
        .map(name -> name.replace("/part-00000.parquet", ""))
        .containsExactlyInAnyOrder(
            "k=..%2F..%2Fx",
            "k=.%2E",
            "k=",
            "k=__HIVE_DEFAULT_PARTITION__",
            "k=007",
            "k=Zürich",
            "k=%5F_HIVE_DEFAULT_PARTITION__");
    assertThat(sql("from '" + dataset + "' order by n")).isEqualTo(Files.readString(input));
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in.csv", "out");
  }

  @Test
  void eachOfManyPartitionsIsOneFileInTheOrderOfItsRows() throws Exception {
    Path input = folder.resolve("in.csv");
    Run.of(
            "sql",
            "select range n, hash(range) % 1200 k, 'some text that makes several batches ' || range"
                + " t from range(400000)",
            "-o",
            input)
        .succeeded();
    Path dataset = folder.resolve("out");
    Run.of("convert", input, dataset, "--partition-by", "k").succeeded();
    assertThat(filesIn(dataset)).hasSize(1200);
    assertThat(
            Run.query(
                "select count(*), bool_and(k = hash(n) % 1200), bool_and(n > before or before is"
                    + " null) from (select *, lag(n) over (partition by k order by file_row_number)"
                    + " as before from read_parquet(?, hive_partitioning = true, file_row_number ="
                    + " true))",
                dataset.resolve("*/*.parquet")))
        .containsExactly("400000|true|true");
    assertThat(
            Run.of("sql", "select n from '" + dataset + "' where k in (3, 5, 8)", "--explain")
                .out())
        .contains("Scanning Files: 3/1200");
  }

  @Test
  void aFilterDoesNotReadTheFilesThatItSkips() throws IOException {
    Path dataset = folder.resolve("out");
    Run.of("convert", write("in.csv", "k,n\na,1\nb,2\n"), dataset, "--partition-by", "k")
        .succeeded();
    Path other = dataset.resolve("k=b/part-00000.parquet");
    byte[] bytes = Files.readAllBytes(other);
    Arrays.fill(bytes, 8, 40, (byte) 0x55);
    Files.write(other, bytes);
    assertThat(sql("from '" + dataset + "' where k = 'a'")).isEqualTo("k,n\na,1\n");
    assertThat(
            Run.of("convert", dataset, "-", "--to", "csv", "--where", "k = 'a' and n > 0")
                .succeeded()
                .out())
        .isEqualTo("k,n\na,1\n");
    Run.of("convert", dataset, "-", "--to", "csv", "--where", "k = 'b' or n > 0").failed(1, "k=b");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "csv", "arrow"})
  void filesStayUnderTheirSize(String format) throws IOException {
    Path dataset = folder.resolve("out");
    Run.of(
            "sql",
            "select range n, range % 2 k, md5(range::varchar) t from range(60000)",
            "-o",
            dataset,
            "--to",
            format,
            "--partition-by",
            "k",
            "--max-file-size",
            "200kB")
        .succeeded();
    assertThat(filesIn(dataset))
        .hasSizeBetween(6, 24)
        .allMatch(name -> dataset.resolve(name).toFile().length() <= 200_000);
    assertThat(
            sql(
                "select count(*), bool_and(t = md5(n::varchar) and k = n % 2) from '"
                    + dataset
                    + "'"))
        .endsWith("\n60000,true\n");
  }

  @Test
  void overwriteReplacesNothingButADataset() throws IOException {
    Path dataset = folder.resolve("out");
    Path input = write("in.csv", "k,n\na,1\nb,2\n");
    Run.of("convert", input, dataset, "--partition-by", "k").succeeded();
    Run.of("convert", input, dataset, "--partition-by", "n").failed(1, "--overwrite");
    Run.of("convert", dataset, dataset, "--partition-by", "n", "--overwrite")
        .failed(2, "is an input");
    Run.of(
            "convert",
            write("bad.csv", "k,n\na,1\nb,2,3\n"),
            dataset,
            "--partition-by",
            "n",
            "--overwrite")
        .failed(1, "line 3");
    assertThat(filesIn(dataset))
        .containsExactly("k=a/part-00000.parquet", "k=b/part-00000.parquet");
    Run.of("convert", input, dataset, "--partition-by", "n", "--overwrite").succeeded();
    write("out/n=1/mine.parquet", "");
    Run.of("convert", input, dataset, "--partition-by", "k", "--overwrite")
        .failed(1, "mine.parquet");
    assertThat(filesIn(dataset))
        .containsExactly("n=1/mine.parquet", "n=1/part-00000.parquet", "n=2/part-00000.parquet");
    assertThat(folder.toFile().list()).containsExactlyInAnyOrder("in.csv", "bad.csv", "out");
  }

  @Test
  void whatNoFolderCanNameIsRefused() throws IOException {
    Path input = write("in.jsonl", "{\"k\":\"" + "x".repeat(300) + "\",\"l\":[1]}\n");
    Path dataset = folder.resolve("out");
    Run.of("convert", input, dataset, "--partition-by", "k").failed(1, "\"xxx", "255 bytes");
    Run.of("convert", input, dataset, "--partition-by", "l").failed(2, "list<int64>");
    Run.of("convert", input, dataset, "--partition-by", "z").failed(2, "\"k\", \"l\"");
    Run.of("convert", input, dataset, "--partition-by", "k", "--select", "k")
        .failed(2, "every column");
    Run.of("sql", "select range a, 1 b from range(200000)", "-o", dataset, "--partition-by", "a")
        .failed(1, "100,000 partitions");
    assertThat(folder.toFile().list()).containsExactly("in.jsonl");
  }

  @Test
  void aLateSurpriseRetypesThePartitions() throws IOException {
    Path dataset = folder.resolve("out");
    Run.of(
            "convert",
            write(
                "in.csv",
                "k,padding\n" + "7,some text to fill a range\n".repeat(400_000) + "007,x\n"),
            dataset,
            "--partition-by",
            "k")
        .succeeded();
    assertThat(
            sql("select k, typeof(k) t, count(*) n from '" + dataset + "' group by 1 order by 1"))
        .isEqualTo("k,t,n\n007,VARCHAR,1\n7,VARCHAR,400000\n");
  }

  @Test
  void filesOfAnyFormatsAreOneTable() throws IOException {
    List<String> endings = List.of("arrow", "avro", "csv", "db", "fwf", "parquet", "xlsx");
    StringBuilder expected = new StringBuilder();
    for (int i = 0; i < endings.size(); i++) {
      Path file =
          Files.createDirectories(folder.resolve("all/y=" + i)).resolve("t." + endings.get(i));
      Run.of(
              "sql",
              "select " + i + (i == 1 ? ".5::double" : "") + " n" + (i == 3 ? ", 'x' extra" : ""),
              "-o",
              file)
          .succeeded();
      expected.append(i + (i == 1 ? ".5," : ".0,") + (i == 3 ? "x," : ",") + i + "," + file + "\n");
    }
    write("all/_SUCCESS", "");
    write("all/.hidden.csv", "n\n9\n");
    Run run =
        Run.of(
            "convert",
            folder.resolve("all"),
            "-",
            "--to",
            "csv",
            "--filename",
            "--select",
            "n,extra,y,filename",
            "--sort-by",
            "n");
    assertThat(run.succeeded().out()).isEqualTo("n,extra,y,filename\n" + expected);
  }

  @Test
  void datasetsThatRecordOtherTypesKeepTheirValues() throws IOException {
    for (String value : List.of("2.5", "7", "007")) {
      Run.of(
              "convert",
              write("in.csv", "k,v\n" + value + ",a\n"),
              folder.resolve(value),
              "--partition-by",
              "k")
          .succeeded();
    }
    assertThat(
            Run.of("convert", folder.resolve("2.5"), folder.resolve("7"), "-", "--to", "csv").out())
        .isEqualTo("k,v\n2.5,a\n7.0,a\n");
    assertThat(
            Run.of("convert", folder.resolve("007"), folder.resolve("7"), "-", "--to", "csv").out())
        .isEqualTo("k,v\n007,a\n7,a\n");
  }

  @Test
  void anArrowDatasetIsOneScan() {
    Path dataset = folder.resolve("out");
    Run.of(
            "sql",
            "select date '9999-12-25' + range::int k, range n from range(12)",
            "-o",
            dataset,
            "--partition-by",
            "k",
            "--to",
            "arrow")
        .succeeded();
    assertThat(sql("select n from '" + dataset + "' where year(k) = 10000 and day(k) = 2"))
        .isEqualTo("n\n8\n");
    assertThat(Run.of("sql", "from '" + dataset + "'", "--explain").out())
        .containsOnlyOnce("READ_PARQUET");
  }

  @Test
  void sheetsAreTypedTogether() throws IOException {
    Files.createDirectory(folder.resolve("in"));
    for (int i = 0; i < 9; i++) {
      Run.of(
              "sql",
              "select " + i + (i == 8 ? ".5" : "") + " n",
              "-o",
              folder.resolve("in/" + i + ".xlsx"))
          .succeeded();
    }
    assertThat(sql("select sum(n) s from '" + folder.resolve("in") + "'")).isEqualTo("s\n36.5\n");
  }

  @Test
  void theFilenameNeverReplacesAColumn() throws IOException {
    Path input = write("2024", "filename,n\na,1\n");
    Run.of("convert", input, "-", "--filename").failed(2, "--filename-column");
    assertThat(Run.of("convert", input, "-", "--to", "csv", "--filename-column", "source").out())
        .isEqualTo("filename,n,source\na,1," + input + "\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "jsonl"})
  void smallFilesGiveOneResultOnAnyThreads(String format) throws IOException {
    for (int i = 0; i < 150; i++) {
      String keys =
          IntStream.range(10 * i, 10 * i + 10)
              .mapToObj(key -> "\"k" + key + "\":1")
              .collect(Collectors.joining(","));
      write(
          "in/" + (1000 + i) + (i % 2 == 0 ? ".csv" : ".jsonl"),
          i % 2 == 0
              ? "a,b\n" + (i + ",x\n").repeat(i % 6)
              : "{\"a\":"
                  + (i == 149 ? "0.5" : i)
                  + ",\"m\":{"
                  + keys
                  + keys.replace("\"k", "\"l").replaceFirst("^", ",")
                  + "}}\n");
    }
    List<String> results = new ArrayList<>();
    for (int threads : List.of(1, 4)) {
      Path output = folder.resolve(threads + "." + format);
      Run.of("convert", folder.resolve("in"), output, "--threads", threads).succeeded();
      results.add(Run.of("convert", output, "-", "--to", "jsonl").succeeded().out());
    }
    assertThat(results.getLast())
        .isEqualTo(results.getFirst())
        .hasLineCount(225)
        .startsWith("{\"a\":1.0,\"b\":null,\"m\":{\"k10\":1,")
        .contains("{\"a\":0.5,");
    write("in/1050.csv", "a,b\n1,2,3\n");
    write("in/1052.csv", "a,b\n\"\n");
    Run.of("count", folder.resolve("in"), "--threads", 4).failed(1, "1050.csv, line 2");
  }
}
