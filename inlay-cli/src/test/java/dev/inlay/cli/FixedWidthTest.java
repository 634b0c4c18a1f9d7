package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class FixedWidthTest {
  private static final String TABLE = "name,zip,size\nAda Vale,007,12.5\nZoë,12345,\nBo,9,3.0\n";

  @TempDir Path folder;

  private Run read(String name, String text, Object... options) throws IOException {
    Path file = Files.writeString(folder.resolve(name), text);
    return Run.of(
        Stream.concat(Stream.of("convert", file, "-", "--to", "csv"), Stream.of(options))
            .toArray());
  }

  @SuppressWarnings("StringConcatToTextBlock") // Line ends and trailing spaces are the point.
  @ParameterizedTest
  @ValueSource(
      strings = {
        "name      zip    size\nAda Vale  007    12.5\nZoë       12345\nBo        9         3\n",
        "name      zip    size\r\n"
            + "--------  -----  ----\r\n"
            + "Ada Vale  007    12.5\r\n\r\n"
            + "Zoë       12345\r\n"
            + "Bo        9         3",
        "A report of sizes, by name\n\n"
            + "name      zip    size\n"
            + "Ada Vale  007    12.5\n"
            + "Zoë       12345\n"
            + "Bo        9         3\n",
        "A report of the sizes\n"
            + "name      zip    size\n"
            + "Ada Vale  007    12.5\n"
            + "Zoë       12345\n"
            + "Bo        9         3\n",
        "\ufeff# made today\n"
            + "    name    zip  size\n"
            + "Ada Vale    007  12.5\n"
            + "     Zoë  12345      \n"
            + "      Bo      9     3\n",
      })
  void columnsAreFoundFromTheirAlignment(String text) throws IOException {
    for (String name : List.of("t.txt", "t.fwf")) {
      Run run = read(name, text).succeeded();
      assertThat(run.out()).isEqualTo(TABLE);
      assertThat(run.err()).contains("alignment", "--widths");
    }
  }

  @Test
  void printedTablesKeepTheirColumns() throws IOException {
    assertThat(
            read(
                    "t.fwf",
                    """
                                       mpg cyl
                    Mazda RX4         21.0   6
                    Hornet Sportabout 18.7   8
                    """)
                .out())
        .isEqualTo("column1,mpg,cyl\nMazda RX4,21.0,6\nHornet Sportabout,18.7,8\n");
    assertThat(
            read(
                    "t.fwf",
                    """
                     price                when  n
                      1.50 2020-01-01 10:00:00  1
                     22.25 2020-01-01 10:00:00  2
                    """)
                .out())
        .startsWith("price,when,n\n1.5,2020-01-01 10:00:00,1\n");
    assertThat(
            read(
                    "t.fwf",
                    """
                    first name  unit price
                             a           1
                             b           2
                    """)
                .out())
        .startsWith("first name,unit price\na,1\n");
    assertThat(
            read(
                    "t.fwf",
                    """
                      Sepal.Length Sepal.Width Species
                    1          5.1         3.5  setosa
                    2          4.9         3.0  setosa
                    """)
                .out())
        .startsWith("column1,Sepal.Length,Sepal.Width,Species\n1,5.1,3.5,setosa\n");
    assertThat(
            read(
                    "t.fwf",
                    """
                    id          name
                    ----------- -----------
                              1 Alice Smith
                              2 Bobby

                    (2 rows affected)
                    """)
                .out())
        .isEqualTo("id,name\n1,Alice Smith\n2,Bobby\n");
    assertThat(read("t.fwf", "Smith  NY\nJones  CA\n").err()).contains("--no-header");
  }

  @Test
  void theLastLineCanCloseAGap() throws IOException {
    String text = "a      b   c\n" + "x      y   1\n".repeat(1000) + "longer one 2\n";
    assertThat(read("t.fwf", text).succeeded().out())
        .startsWith("a,b,c\nx,y,1\n")
        .endsWith("\nlonger,one,2\n");
    assertThat(read("t.fwf", text + "the longest3\n").succeeded().out())
        .endsWith("\nthe longest3\n");
  }

  @Test
  void givenWidthsLoseNothing() throws IOException {
    assertThat(read("t.dat", "0071é 2024\n1232xy   5\n", "--widths", "3,1,1,5").succeeded().out())
        .isEqualTo("column1,column2,column3,column4\n007,1,é,2024\n123,2,x,y   5\n");
    assertThat(read("t.dat", "Ada 12\nZoë34\n", "--widths", "4,2").succeeded().out())
        .endsWith("\nAda,12\nZoë,34\n");
    read("t.dat", "1234\n12345\n", "--widths", "2,2").failed(1, "line 2", "goes on with \"5\"");
    assertThat(
            read("t.txt", "a  b\n1  2\n(1 row)\n", "--widths", "3,1", "--skip-last", 1)
                .succeeded()
                .out())
        .isEqualTo("a,b\n1,2\n");
  }

  @Test
  void aValueWiderThanItsColumnIsRefused() throws IOException {
    Path input = Files.writeString(folder.resolve("t.csv"), TABLE);
    Path output = folder.resolve("t.fwf");
    Run.of("convert", input, output, "--widths", "7,5,4").failed(1, "\"name\"", "\"Ada Vale\"");
    Run.of("convert", input, "-", "--to", "fwf").failed(2, "schema.json");
    assertThat(folder.toFile().list()).containsExactly("t.csv");
    Run.of("convert", input, output, "--widths", "8,5,5").succeeded();
    assertThat(output)
        .content(UTF_8)
        .isEqualTo("Ada Vale007   12.5 \nZoë     12345     \nBo      9      3.0 \n");
  }

  @Test
  void otherRowsAndFieldsAreNotRead() throws IOException {
    Path file = folder.resolve("t.fwf");
    Run.of("sql", "select range n, 'é' || range t from range(1000)", "-o", file).succeeded();
    byte[] bytes = Files.readAllBytes(file);
    bytes[0] = 'x';
    Files.write(file, bytes);
    Run.of("convert", file, "-").failed(1, "line 1", "\"n\"");
    assertThat(Run.of("convert", file, "-", "--to", "csv", "--select", "t").succeeded().out())
        .hasLineCount(1001);
    assertThat(Run.of("convert", file, "-", "--to", "csv", "--rows", "999-2000").succeeded().out())
        .isEqualTo("n,t\n998,é998\n999,é999\n");
    assertThat(Run.of("head", file, "--rows", "501").succeeded().out())
        .isEqualTo("n,t\n500,é500\n");
    assertThat(Run.of("head", file, "--rows", "5001-").succeeded().out()).isEqualTo("n,t\n");
  }

  @Test
  void aFileThatNoLongerFitsItsSchemaFileIsReadLineByLine() throws IOException {
    Path file = folder.resolve("t.fwf");
    Run.of("convert", Files.writeString(folder.resolve("t.csv"), TABLE), file).succeeded();
    String whole = Files.readString(file);
    Files.writeString(file, whole.replaceAll(" +\n", "\n"));
    assertThat(Run.of("head", file, "--rows", "3").succeeded().out()).endsWith("\nBo,9,3.0\n");
    Files.writeString(file, whole.substring(0, whole.length() - 4));
    Run.of("count", file).failed(1, "line 3", "cut off");
    Files.writeString(file, whole.substring(0, whole.indexOf('\n') + 1));
    assertThat(Run.of("count", file).err()).contains("1 of the 3 rows");
  }
}
