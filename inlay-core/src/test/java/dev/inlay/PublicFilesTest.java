package dev.inlay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;
import static org.junit.jupiter.api.DynamicTest.dynamicTest;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.DynamicTest;
import org.junit.jupiter.api.TestFactory;
import org.junit.jupiter.api.io.TempDir;

/// Runs other projects' test suites, where `-Dinlay.public=FOLDER` names a folder that holds them.
class PublicFilesTest {
  /// Invalid as one document, but Python's bare words or values one after another are read.
  private static final Set<String> ACCEPTED =
      Set.of(
          "n_number_NaN",
          "n_number_infinity",
          "n_number_minus_infinity",
          "n_structure_double_array");

  /// Valid, but one of the two values would be lost.
  private static final Set<String> REFUSED =
      Set.of("y_object_duplicated_key", "y_object_duplicated_key_and_value");

  @TempDir Path folder;

  private static Stream<Path> files(String suite, String ending) throws IOException {
    Path root = Path.of(System.getProperty("inlay.public", "none"), suite);
    assumeTrue(Files.isDirectory(root));
    try (Stream<Path> files = Files.list(root)) {
      return files.filter(file -> file.toString().endsWith(ending)).sorted().toList().stream();
    }
  }

  private static String name(Path file) {
    return file.getFileName().toString().replaceFirst("\\.\\w+$", "");
  }

  private List<Map<String, Object>> rows(Path file, ReadOptions options) throws IOException {
    Path output = folder.resolve("out.parquet");
    Inlay.convert(file).with(options).overwrite(true).to(output);
    return ParquetJava.rows(output);
  }

  @TestFactory
  Stream<DynamicTest> jsonTestSuite() throws IOException {
    return files("JSONTestSuite", ".json")
        .map(
            file ->
                dynamicTest(
                    name(file),
                    () -> {
                      if (ACCEPTED.contains(name(file))
                          || (name(file).startsWith("y_") && !REFUSED.contains(name(file)))) {
                        assertThat(rows(file, ReadOptions.defaults()))
                            .hasSize((int) Inlay.read(file).schema().rows());
                      } else {
                        assertThatThrownBy(() -> rows(file, ReadOptions.defaults()))
                            .as(name(file))
                            .isInstanceOf(InlayException.class);
                      }
                    }));
  }

  @TestFactory
  Stream<DynamicTest> csvSpectrum() throws IOException {
    ReadOptions text = ReadOptions.builder().text(true).build();
    return files("csv-spectrum/csvs", ".csv")
        .map(
            file ->
                dynamicTest(
                    name(file),
                    () -> {
                      // Some copies of the suite have lost the carriage returns of its CRLF files.
                      String csv = Files.readString(file);
                      boolean restore = name(file).endsWith("_crlf") && !csv.contains("\r");
                      Path input =
                          Files.writeString(
                              folder.resolve("in.csv"), restore ? csv.replace("\n", "\r\n") : csv);
                      assertThat(rows(input, text))
                          .isNotEmpty()
                          .isEqualTo(
                              rows(file.resolveSibling("../json/" + name(file) + ".json"), text));
                    }));
  }
}
