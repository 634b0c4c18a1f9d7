package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.Inlay;
import dev.inlay.Source;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.SequenceInputStream;
import java.nio.charset.Charset;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipOutputStream;
import org.apache.commons.compress.compressors.CompressorStreamFactory;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// Compression, encodings, pipes, several files, and limits.
class InputsTest {
  private static final String TABLE = "id,city\n1,Łódź\n2,😀\n";

  @TempDir Path folder;

  private List<String> convert(Object... args) throws Exception {
    Path output = folder.resolve("out.parquet");
    Run.of(
            Stream.concat(
                    Stream.of("convert"),
                    Stream.concat(Stream.of(args), Stream.of(output, "--overwrite")))
                .toArray())
        .succeeded();
    return Run.rows(output);
  }

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  private static byte[] compress(String codec, String... members) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    for (String member : members) {
      try (OutputStream out =
          new CompressorStreamFactory().createCompressorOutputStream(codec, bytes)) {
        out.write(member.getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  private static byte[] zip(String... namesAndTexts) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (ZipOutputStream zip = new ZipOutputStream(bytes)) {
      zip.setLevel(0);
      for (int i = 0; i < namesAndTexts.length; i += 2) {
        zip.putNextEntry(new ZipEntry(namesAndTexts[i]));
        zip.write(namesAndTexts[i + 1].getBytes(UTF_8));
      }
    }
    return bytes.toByteArray();
  }

  @ParameterizedTest
  @CsvSource({"gz,GZ", "zstd,zst", "bzip2,bz2", "xz,xz"})
  void everyMemberIsReadAndEveryCutIsRefused(String codec, String ending) throws Exception {
    byte[] bytes = compress(codec, TABLE, "3,Oslo\n");
    assertThat(convert(Files.write(folder.resolve("in.CSV." + ending), bytes)))
        .containsExactly("1|Łódź", "2|😀", "3|Oslo");
    assertThat(Run.piping(bytes, "count", "-").out()).isEqualTo("3\n");
    for (int length = compress(codec, TABLE).length + 1; length < bytes.length; length++) {
      Run.piping(Arrays.copyOf(bytes, length), "count", "-").failed(1, "cut off or damaged");
    }
  }

  @Test
  void aTarIsRefusedButAWordWhereItsMagicStandsIsText() {
    String start = "food\n" + "x".repeat(250) + "\nm";
    assertThat(Run.piping((start + "ustard\n").getBytes(UTF_8), "count", "-").out())
        .isEqualTo("2\n");
    Run.piping((start + "ustar\0").getBytes(UTF_8), "count", "-").failed(1, "tar");
    Run.piping((start + "ustar  \0").getBytes(UTF_8), "count", "-").failed(1, "tar");
  }

  @Test
  void aZipOfOneFileIsThatFile() throws Exception {
    byte[] bytes = zip("dir/", "", "dir/in.csv", TABLE, "__MACOSX/._in.csv", "junk");
    assertThat(convert(Files.write(folder.resolve("in.zip"), bytes))).hasSize(2);
    assertThat(Run.piping(bytes, "count", "-").out()).isEqualTo("2\n");
    Run.piping(zip("a.csv", TABLE, "b.csv", TABLE), "count", "-").failed(1, "\"a.csv\", \"b.csv\"");
    bytes[new String(bytes, ISO_8859_1).indexOf("city")] = 'p';
    Run.piping(bytes, "count", "-").failed(1, "checksum");
  }

  @ParameterizedTest
  @ValueSource(strings = {"UTF-16LE", "UTF-16BE", "UTF-32LE", "UTF-32BE"})
  void aByteOrderMarkOrTheOptionGivesTheEncoding(String encoding) throws Exception {
    Path marked =
        Files.write(
            folder.resolve("marked.csv"), ("\uFEFF" + TABLE).getBytes(Charset.forName(encoding)));
    Path bare = Files.write(folder.resolve("bare.csv"), TABLE.getBytes(Charset.forName(encoding)));
    assertThat(convert(marked))
        .isEqualTo(convert(bare, "--encoding", encoding))
        .containsExactly("1|Łódź", "2|😀");
    Run.of("count", bare).failed(1, "--encoding");
  }

  @Test
  void bytesThatTheNamedEncodingLacksAreRefusedWithTheirLine() {
    Run.piping(
            "a,b\n1,\u00e9\n2,\u0081\n".getBytes(ISO_8859_1),
            "count",
            "-",
            "--encoding",
            "windows-1252")
        .failed(1, "line 3", "not valid windows-1252");
  }

  @Test
  void aPipeIsReadAgainAfterALateSurprise() throws Exception {
    byte[] text = compress("gz", "n,m\n" + "1.50,7\n".repeat(5000) + "x,8\n");
    Run run = Run.piping(text, "convert", "-", "-", "--row-group-size", "4KB").succeeded();
    assertThat(Run.rows(Files.write(folder.resolve("out.parquet"), run.bytes())))
        .hasSize(5001)
        .startsWith("1.50|7")
        .endsWith("x|8");
  }

  @Test
  void columnsStreamFromACompressedFile() throws Exception {
    String numbers =
        IntStream.range(0, 300_000).mapToObj(Integer::toString).collect(Collectors.joining(","));
    Path input =
        Files.write(
            folder.resolve("in.json.gz"),
            compress("gz", "[[\"a\"," + numbers + "],[\"b\"," + numbers + "]]"));
    assertThat(convert("--row-group-size", "500KB", input))
        .isEqualTo(IntStream.range(0, 300_000).mapToObj(i -> i + "|" + i).toList());
  }

  @Test
  void aLargeWrappedArrayIsCheckedToItsEnd() throws Exception {
    String start = "{\"pandas\":1,\"rows\":[" + "{\"a\":1},".repeat(200_000) + "{\"a\":2}]";
    assertThat(convert(write("in.json", start + ",\"next\":\"abc\"}"))).hasSize(200_001);
    assertThat(
            Run.query(
                "select decode(key), decode(value) from parquet_kv_metadata(?)",
                folder.resolve("out.parquet")))
        .containsExactly("inlay.pandas|1", "next|\"abc\"");
    assertThat(convert(write("in.json", start + ",\"more\":[{\"b\":1}]}"))).hasSize(1);
    assertThat(convert(write("in.json", start + "}\n{\"rows\":[]}"))).hasSize(2);
    Run.of("count", write("in.json", start)).failed(1, "cut off");
  }

  @Test
  void aHeaderIsDecidedByTheWholeFile() throws Exception {
    assertThat(convert(write("in.csv", "1,2\n" + "3,4\n".repeat(500) + "x,y\n")))
        .hasSize(501)
        .startsWith("3|4");
    assertThat(convert(write("in.csv", "a,2\n" + "3,4\n".repeat(500) + "x,5\n")))
        .hasSize(502)
        .startsWith("a|2");
  }

  @Test
  void severalFilesAreTypedTogetherAndMatchedByName() throws Exception {
    assertThat(
            convert(
                write("a.csv", "n,code\n1,12\n"),
                write("b.jsonl", "{\"code\":\"007\",\"n\":1.5,\"new\":true}")))
        .containsExactly("1.0|12|NULL", "1.5|007|true");
  }

  @Test
  void foldersAddColumnsButNeverReplaceOne() throws Exception {
    write("data/year=2023/city=a%2Fb/part.csv", "n,\n1,\n");
    write("data/year=2024/part.jsonl", "{\"n\":2}\n{\"n\":3,\"year\":1999}\n");
    write("data/_SUCCESS", "");
    write("data/README.txt", "About this data");
    assertThat(Run.of("count", folder.resolve("data")).err())
        .contains("passed over", "README.txt")
        .doesNotContain("_SUCCESS");
    assertThat(convert("--row-group-size", "1", folder.resolve("data")))
        .containsExactly("1|2023|a/b", "2|NULL|NULL", "3|1999|NULL");
  }

  @Test
  void textBesideJsonValuesBecomesJsonToo() throws Exception {
    assertThat(
            convert(
                write("a.csv", "b\n2\" x\n"),
                write("b.json", "[{\"b\":{\"q\":1}}]"),
                write("c.json", "[]")))
        .containsExactly("\"2\\\" x\"", "{\"q\":1}");
  }

  @Test
  void manyKeysMakeAMapWhateverIsInsideOrForced() throws Exception {
    String fields =
        IntStream.range(0, 260).mapToObj(i -> "\"f" + i + "\":1").collect(Collectors.joining(","));
    Path input =
        write(
            "in.jsonl",
            IntStream.range(0, 1100)
                .mapToObj(i -> "{\"m\":{\"u" + i + "\":{" + fields + "}}}\n")
                .collect(Collectors.joining()));
    assertThat(Run.of("schema", input).succeeded().out()).contains("map<string,struct>");
    Run.of("schema", input, "--type", "m=string").failed(1, "line 1,", "an object does not fit");
  }

  @Test
  void limitsAreExact() throws Exception {
    String names =
        IntStream.range(0, 20_000).mapToObj(i -> "c" + i).collect(Collectors.joining(","));
    Run.of("count", write("in.csv", names + "\n")).succeeded();
    Run.of("count", write("in.csv", names + ",more\n")).failed(1, "20,000");
    Run.of(
            "count",
            write("in.jsonl", "{\"" + names.replace(",", "\":1}\n{\"") + "\":1,\"more\":1}"))
        .failed(1, "20,000");
    Run.of(
            "convert",
            write("in.jsonl", "{\"a\":" + "[".repeat(199) + "]".repeat(199) + "}"),
            folder.resolve("deep.parquet"))
        .succeeded();
    Run.of("count", write("in.jsonl", "{\"a\":" + "[".repeat(200) + "]".repeat(200) + "}"))
        .failed(1, "200");
    Run.of("count", write("in.json", "[".repeat(100_000))).failed(1, "200");
  }

  @ParameterizedTest
  @ValueSource(strings = {"a,b\n1,2\n3,", "a,b\n1,2\n3,\"", "{\"a\":1}\n{\"a\":\""})
  void anEndlessRecordIsRefused(String start) {
    InputStream endless =
        new InputStream() {
          @Override
          public int read() {
            return 'x';
          }

          @Override
          public int read(byte[] into, int offset, int length) {
            Arrays.fill(into, offset, offset + length, (byte) 'x');
            return length;
          }
        };
    Source source =
        Inlay.read(
            new SequenceInputStream(new ByteArrayInputStream(start.getBytes(UTF_8)), endless),
            "pipe");
    assertThatThrownBy(source::schema).hasMessageContaining("256 MiB");
  }
}
