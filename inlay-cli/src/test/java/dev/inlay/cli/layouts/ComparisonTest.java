package dev.inlay.cli.layouts;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.DataType.Scalar;
import dev.inlay.Inlay;
import dev.inlay.ReadOptions;
import dev.inlay.Source;
import dev.inlay.cli.layouts.Trial.Outcome;
import dev.inlay.cli.show.LayoutsView;
import dev.inlay.cli.show.Screen;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ComparisonTest {
  private static final List<Layout> ALL = List.of(Layout.values());

  @TempDir Path folder;

  private Measurements compare(
      String json, List<Layout> layouts, long rows, Function<Trial, Outcome> runner)
      throws IOException {
    Source source =
        Inlay.read(Files.writeString(folder.resolve("t.jsonl"), json))
            .with(ReadOptions.builder().type("zip", Scalar.STRING).build());
    return new Comparison(new Comparison.Request(source, layouts, rows, false), runner, _ -> {})
        .run();
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        """
        {"zip": "12", "it's \\"x\\"": 1.5, "l": [{"a": "é\\n"}], "day": "2024-01-01", "none": null, "big": 123456789012345678901}
        {"zip": "", "it's \\"x\\"": NaN, "l": [], "day": null, "big": 1}
        {}
        {"zip": "NA", "it's \\"x\\"": -0.25, "l": null, "day": "2024-01-01"}
        """,
        """
        {"zip": "1"}
        {"zip": null}
        {"zip": "1"}
        """
      })
  void everyLayoutGivesTheSameAnswers(String json) throws IOException {
    Measurements found = compare(json, ALL, 0, Trial::run);
    assertThat(found.failures()).isEmpty();
    assertThat(found.disagreements()).isEmpty();
    assertThat(found.isWhole()).isTrue();
    assertThat(Advice.of(found))
        .extracting(Advice::purpose)
        .containsExactly("scanning", "sharing", "editing");
    assertThat(LayoutsView.render(found, "t", new Screen(60, false)).lines())
        .allMatch(line -> line.length() <= 60)
        .anyMatch(line -> line.contains("was warm"));
  }

  @Test
  void aLayoutThatChangesAValueIsCaught() throws IOException {
    Measurements found =
        compare(
            "{\"zip\": \"a\", \"n\": 5}\n{\"zip\": \"b\", \"n\": 7}\n{\"zip\": \"c\"}\n",
            List.of(Layout.ARROW, Layout.CSV),
            2,
            trial -> {
              Outcome outcome = trial.run();
              if (trial.layout() == Layout.CSV && trial.task() == Task.WRITE) {
                replace(trial.file(), "b,7", "b,8");
              }
              return outcome;
            });
    assertThat(found.describeSample()).isEqualTo("the first 2 rows, 2 columns");
    assertThat(found.disagreements())
        .contains("CSV in read all", "CSV in sum", "CSV in sort")
        .doesNotContain("CSV in fetch row");
  }

  private static void replace(Path file, String old, String changed) {
    try {
      Files.writeString(file, Files.readString(file).replace(old, changed));
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  @Test
  void aLayoutThatCannotHoldTheTableSaysWhy() throws IOException {
    String wide =
        IntStream.range(0, 2100)
            .mapToObj(i -> "\"c" + i + "\":1")
            .collect(Collectors.joining(",", "{\"zip\":1,", "}\n"));
    Measurements found = compare(wide, List.of(Layout.SQLITE), 5, Trial::run);
    assertThat(found.failures())
        .singleElement()
        .asString()
        .startsWith("SQLite, write: ")
        .contains("columns");
    assertThat(Advice.of(found)).isEmpty();
  }
}
