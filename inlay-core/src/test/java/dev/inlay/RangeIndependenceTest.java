package dev.inlay;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.zip.GZIPOutputStream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/// The size of ranges, the number of threads, compression and pipes never change a result or an
/// error, whatever is wrong with the input.
class RangeIndependenceTest {
  private static final List<String> CSV_DAMAGE =
      List.of("\"", "\"", ",", "\n", "\n\n", "\r", "NA", "\u00ff", "\\\"", ",,", " ", "1,5", "x");
  private static final List<String> JSON_DAMAGE =
      List.of("\"", ",", "\n", "}", "]", "{", "\u00ff", "\\", "\\ud800", "0", "x");
  private static final List<String> JSON_SURPRISES =
      List.of("{}", "[]", "[[1]]", "\"\"", "\"x\"", "1.5", "{\"new\":[true]}", "{\"a\":1,\"a\":2}");

  @TempDir Path folder;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("inlay.seeds", 60));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void csv(int seed) throws IOException {
    Random random = new Random(seed);
    String text = new RandomTable(seed, 1 + random.nextInt(seed % 3 == 0 ? 400 : 25), 0).csv();
    if (seed % 10 == 9) {
      text = text.replaceAll("[,;|\t]", "\n");
    }
    compare("in.csv", damaged(text, CSV_DAMAGE, random), random);
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void json(int seed) throws IOException {
    Random random = new Random(seed);
    String text =
        new RandomTable(seed, seed % 10 == 0 ? 900 : 2 + random.nextInt(25), 1 + seed % 3).json();
    text =
        Pattern.compile("null")
            .matcher(text)
            .replaceAll(
                _ ->
                    random.nextInt(60) == 0
                        ? JSON_SURPRISES.get(random.nextInt(JSON_SURPRISES.size()))
                        : "null");
    if (text.startsWith("[") && random.nextBoolean()) {
      text = "{\"before\":1,\n\"rows\":" + text + ",\"after\":[2]}";
    }
    compare("in.json", damaged(text, JSON_DAMAGE, random), random);
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "[[\"id\",\"b\"],\n[1,\"x\"],\n[2],\n[3.5,\"z\"],[300,null]]",
        "[[\"id\",1,2,\n3,400],\n[\"b\",\"x\",{\"y\":1},null,[2]]]",
        "{\"id\":{\"5\":1,\"7\":200,\"9\":3},\"b\":{\"5\":\"x\",\"7\":null,\"9\":\"z\"}}",
        "{\"5\":{\"id\":1},\"7\":{\"id\":200,\"b\":\"x\"},\"8\":{\"id\":3}}",
        "[1,\"2\",null,\"a,\\\"b\",4]"
      })
  void otherShapes(String text) throws IOException {
    for (int seed = 0; seed < 8; seed++) {
      compare("in.json", text.getBytes(UTF_8), new Random(seed));
    }
  }

  private static byte[] damaged(String text, List<String> damage, Random random) {
    StringBuilder bytes = new StringBuilder(new String(text.getBytes(UTF_8), ISO_8859_1));
    for (int i = random.nextInt(4); i > 0; i--) {
      bytes.insert(random.nextInt(bytes.length()), damage.get(random.nextInt(damage.size())));
    }
    if (random.nextInt(8) == 0) {
      bytes.setLength(bytes.length() - random.nextInt(bytes.length() / 4 + 1));
    }
    return bytes.toString().getBytes(ISO_8859_1);
  }

  private void compare(String name, byte[] text, Random random) throws IOException {
    ReadOptions.Builder options = ReadOptions.builder();
    if (random.nextBoolean()) {
      options.badRows(folder.resolve("bad.txt"), true);
    }
    if (random.nextInt(3) == 0) {
      options.type("id", DataType.Scalar.INT8);
    }
    Path file = Files.write(folder.resolve(name), text);
    List<Object> expected = outcome(Inlay.convert(file).with(options.threads(1).build()));
    long smallest = 1L + text.length / 150;
    for (long size :
        List.of(smallest, smallest + random.nextInt(60), 1L + random.nextInt(text.length))) {
      options.threads(1 + random.nextInt(5));
      assertThat(outcome(Inlay.convert(file).with(options.build()).rowGroupBytes(size)))
          .as("ranges of %d bytes", size)
          .isEqualTo(expected);
    }
    assertThat(
            outcome(Inlay.convert(file).with(options.build()).rowGroupRows(1 + text.length / 500)))
        .as("set rows")
        .isEqualTo(expected);
    Source piped = Inlay.read(new ByteArrayInputStream(gzip(text)), file.toString());
    assertThat(outcome(piped.with(options.build()).convert().rowGroupBytes(smallest + 40)))
        .as("gzipped pipe")
        .isEqualTo(expected);
    assertThat(
            outcome(
                Inlay.read(new Trickle(text, random.nextLong()), file.toString())
                    .with(options.build())
                    .convert()))
        .as("slow pipe")
        .isEqualTo(expected);
  }

  private List<Object> outcome(Converter converter) throws IOException {
    Path output = folder.resolve("out.parquet");
    Path badRows = folder.resolve("bad.txt");
    Files.deleteIfExists(badRows);
    try {
      Schema schema = converter.overwrite(true).to(output).schema();
      return List.of(
          schema,
          ParquetJava.rows(output),
          Files.exists(badRows) ? Files.readString(badRows, ISO_8859_1) : "");
    } catch (InlayException e) {
      return List.of(e.getMessage());
    }
  }

  private static byte[] gzip(byte[] text) throws IOException {
    ByteArrayOutputStream bytes = new ByteArrayOutputStream();
    try (OutputStream out = new GZIPOutputStream(bytes)) {
      out.write(text);
    }
    return bytes.toByteArray();
  }

  /// A pipe that gives a few bytes at a time.
  private static final class Trickle extends ByteArrayInputStream {
    private final Random random;

    Trickle(byte[] text, long seed) {
      super(text);
      random = new Random(seed);
    }

    @Override
    public synchronized int read(byte[] into, int offset, int length) {
      return super.read(into, offset, Math.min(length, 1 + random.nextInt(40)));
    }
  }
}
