package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.Inlay;
import dev.inlay.Inspection;
import dev.inlay.Profile;
import java.awt.image.BufferedImage;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.imageio.ImageIO;
import org.jline.utils.AttributedString;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/// `profile` and `plot` through the command.
class LookingTest {
  private static final String AWKWARD =
      """
      id,year,none,nan,when,"<b>\u001b[31m東京</b>"
      1,1999,,NaN,2024-01-01 10:00:00,</script><img src=x onerror=alert(1)>
      2,2001,,NaN,2024-03-02 00:00:00,{{title}}
      3,2003,,NaN,2024-05-03 00:00:00,\u001b]0;x\u0007
      4,65535,,NaN,2024-07-04 00:00:00,東京都東京都東京都東京都東京都東京都東京都東京都東京都東京都東京都東京都東京都東京都東京都
      5,2010,,NaN,2024-09-05 00:00:00,{{title}}
      """;

  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    return Files.writeString(folder.resolve(name), text);
  }

  private static String fitting(Run run) {
    assertThat(run.succeeded().out().lines())
        .allSatisfy(
            line ->
                assertThat(new AttributedString(line).columnLength())
                    .as(line)
                    .isLessThanOrEqualTo(80));
    assertThat(run.out()).doesNotContain("\u001b", "\u0007");
    return run.out();
  }

  @Test
  void aProfileFitsTheTerminalAndKeepsTextAsText() throws IOException {
    assertThat(fitting(Run.onTerminal("profile", write("t.csv", AWKWARD))))
        .contains(
            "t.csv: 5 rows, 6 columns",
            "min 1999 · 25% 2001 · median 2003 · 75% 2010 · max 65535 · mean 14710",
            "year: 65535 is far above the rest, which end at 2010",
            "none: every value is null",
            "nan: every value is NaN",
            "id: no nulls and no repeats");
  }

  @Test
  void aWideTableGetsALineForEachColumn() throws IOException {
    String names =
        IntStream.range(0, 200)
            .mapToObj(i -> "a question that is far too long for any terminal to show, number " + i)
            .collect(Collectors.joining(";"));
    Path wide =
        write("wide.csv", names + "\n" + "1;".repeat(199) + "1\n" + "2;".repeat(199) + "2\n");
    assertThat(fitting(Run.onTerminal("profile", wide)).lines())
        .hasSizeLessThan(210)
        .anyMatch(line -> line.contains("199"));
    assertThat(
            fitting(Run.onTerminal("profile", wide, "--full"))
                .lines()
                .filter(line -> line.contains("median 1.5")))
        .hasSize(200);
  }

  @ParameterizedTest
  @CsvSource({"'a,b\n', '0 rows, 2 columns'", "'a,b\n1,x\n', value \"x\""})
  void fewRowsMakeAProfileAndAPage(String text, String shown) throws IOException {
    assertThat(fitting(Run.onTerminal("profile", write("t.csv", text))))
        .contains(shown)
        .doesNotContain("NaN", "Needs a look");
    assertThat(Run.of("profile", folder.resolve("t.csv"), "--html", "-").succeeded().out())
        .contains("<h3>b</h3>")
        .doesNotContain("NaN");
  }

  @ParameterizedTest
  @ValueSource(strings = {"parquet", "arrow", "avro", "db", "fwf", "jsonl.gz"})
  void everyFormatGivesTheSameFigures(String ending) throws IOException {
    Path csv = write("t.csv", AWKWARD);
    Path other = folder.resolve("t." + ending);
    Run.of("convert", csv, other).succeeded();
    assertThat(Run.of("profile", other, "--json", "--select", "id,year,when").succeeded().out())
        .isEqualTo(
            Run.piping(
                    AWKWARD.getBytes(UTF_8), "profile", "-", "--json", "--select", "id,year,when")
                .succeeded()
                .out());
  }

  @Test
  void parquetHasItsOwnSizesAndMayHoldNumbersAsText() throws IOException {
    Path parquet = folder.resolve("t.parquet");
    Run.of("convert", write("t.csv", AWKWARD), parquet, "--text", "--compression", "gzip")
        .succeeded();
    Profile profile = Inlay.read(parquet).profile();
    assertThat(profile.columns())
        .extracting(column -> column.bytes().value())
        .containsExactlyElementsOf(
            Inlay.inspect(parquet, Inspection.Depth.FOOTER).columns().stream()
                .map(Inspection.Leaf::storedBytes)
                .toList());
    assertThat(profile.column("year").flags().getFirst().message())
        .isEqualTo("stored as text, though a sample of it reads as int64");
    assertThat(Run.of("profile", parquet, "--where", "id < '3'").succeeded().out())
        .startsWith("t.parquet where id < '3': 2 rows");
  }

  @Test
  void aPageReplacesNothingUnasked() throws IOException {
    Path csv = write("t.csv", AWKWARD);
    Path page = write("old.html", "old");
    Run.of("profile", csv, "--html", page).failed(1, "--overwrite");
    Run.of("profile", csv, "--html", csv, "--overwrite").failed(2, "is an input");
    Run.of("profile", write("bad.csv", "a,b\n1,\"2\n"), "--html", page, "--overwrite")
        .failed(1, "line 2");
    assertThat(page).hasContent("old");
    Run.of("profile", csv, "--html", page, "--overwrite").succeeded();
    assertThat(Files.readString(page))
        .contains("&lt;/script&gt;&lt;img", "{{title}}")
        .doesNotContain("<img", "<b>\\u001b", folder.toString());
  }

  @ParameterizedTest
  @CsvSource({
    "hist year, Histogram of year",
    "hist when, 2024-03-04",
    "hist nan, nothing to draw",
    "bar none, NULL",
    "bar when year, '65,535'",
    "line when year id, 2024-",
    "line when, rows over when",
    "scatter when year, year against when"
  })
  void plotsFitTheTerminalAndMakePictures(String words, String shown) throws Exception {
    List<Object> args = new ArrayList<>(List.of(("plot " + words).split(" ", -1)));
    args.add(2, write("t.csv", AWKWARD));
    assertThat(fitting(Run.onTerminal(args.toArray()))).contains(shown, "5 rows of t.csv");
    Path png = folder.resolve("t.PNG");
    args.addAll(List.of("-o", png));
    Run.of(args.toArray()).succeeded();
    BufferedImage image = ImageIO.read(png.toFile());
    boolean hasMarks =
        IntStream.of(image.getRGB(0, 0, 1600, 960, null, 0, 1600))
            .anyMatch(pixel -> (pixel & 0xff) > (pixel >> 16 & 0xff) + 80);
    assertThat(hasMarks).isEqualTo(!shown.equals("nothing to draw"));
  }

  @Test
  void anSvgHasItsLabelsAsText() throws Exception {
    Path svg = folder.resolve("t.svg");
    String query = "select \"when\", year as \"<y>&\u0001\" from '" + write("t.csv", AWKWARD) + "'";
    Run.of(
            "plot",
            "line",
            "--sql",
            query,
            "--where",
            "\"when\" > '2024-02-01'",
            "--title",
            "A <title>",
            "-o",
            svg)
        .succeeded();
    assertThat(Files.readString(svg))
        .contains(
            ">A &lt;title&gt;<",
            ">when<",
            ">&lt;y&gt;&amp;\\u0001<",
            ">2024-05<",
            "4 rows of the query");
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          pie @ id              | hist, bar, line or scatter
          hist @                | name the input and the columns
          hist @ yeer           | the columns are "id", "year"
          hist @ none           | is string, which has no scale
          hist @ id year        | hist takes one column
          line @ id when        | Name it first
          hist @ id --bins 0    | 1 to 1,000 bins
          hist @ id --agg sum   | --agg is for bar and line
          hist @ id -o t.jpg    | .png or .svg
          """)
  void aPlotThatCannotBeSaysWhy(String words, String message) throws IOException {
    String input = write("t.csv", AWKWARD).toString();
    Run.of(
            Stream.of(("plot " + words).split(" ", -1))
                .map(word -> word.equals("@") ? input : word)
                .toArray())
        .failed(2, message);
  }
}
