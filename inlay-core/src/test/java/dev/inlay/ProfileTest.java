package dev.inlay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;
import static org.assertj.core.api.Assertions.withinPercentage;

import dev.inlay.ColumnProfile.Flag;
import dev.inlay.ColumnProfile.Spread;
import dev.inlay.ColumnProfile.Value;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.Collectors;
import java.util.stream.DoubleStream;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

class ProfileTest {
  @TempDir Path folder;

  private Source write(String name, String text) throws IOException {
    return Inlay.read(Files.writeString(folder.resolve(name), text));
  }

  private static Profile inRanges(Source source, long bytes) {
    return Source.of(source.inputs(), source.settings().withRangeBytes(bytes)).profile();
  }

  private ColumnProfile columnOf(String name, String values) throws IOException {
    return write(
            "one.csv", name + ",other\n" + values.replace(" ", ",x\n").replace("_", "") + ",x\n")
        .profile()
        .column(name);
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          1 127 -128                                 | int8
          1 128                                      | int16
          1 -32769                                   | int32
          1 2147483648                               | int64
          1.0 300.0                                  | int16
          1.0 NaN                                    | float32
          0.5 -0.25 Inf                              | float32
          0.1 19.99 -120.5                           | decimal(5,2)
          0.001 0.02                                 | decimal(3,3)
          0.1 123456789.1                            | double
          0.1 NaN                                    | double
          1.5e300 1                                    | double
          9223372036854775808 1                      | decimal(19,0)
          2024-01-01T00:00 2024-01-02                | date
          2024-01-01T00:00 2024-01-02T00:00:01       | timestamp
          2024-01-01T00:00Z                          | timestamptz
          a b                                        | string
          """)
  void theNarrowestTypeHoldsEveryValue(String values, String type) throws IOException {
    ColumnProfile column = columnOf("v", values);
    assertThat(column.narrowest()).hasToString(type);
    ColumnProfile forced =
        Inlay.read(folder.resolve("one.csv"))
            .with(ReadOptions.builder().type("v", column.narrowest()).build())
            .profile()
            .column("v");
    assertThat(forced.min().number())
        .usingComparator(Double::compare)
        .isEqualTo(column.min().number());
    assertThat(forced.distinct()).isEqualTo(column.distinct());
  }

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      quoteCharacter = '\'',
      textBlock =
          """
          year  | 1999 2001 2003 65535 2010 1987        | OUTLIERS 65535 is far above the rest, which end at 2010
          year  | 2020 2020 2020 2020 2020 65535        | OUTLIERS 65535 is far above the rest, which end at 2020
          age   | 30 41 -999 25 -999 60 33 18 52 47 41  | OUTLIERS -999 (2 times) is far below the rest, which start at 18
          day   | 2024-01-01 2024-01-02 2024-01-02 2024-01-09 1900-01-01 | OUTLIERS 1900-01-01 is far below the rest, which start at 2024-01-01
          price | 1 1 2 3 5 8 20 50 120 400             | ''
          rare  | 0 0 0 0 0 0 0 0 0 1                   | ''
          v     | 1 2 ? 4 5                             | NEARLY_TYPED "?" on line 4 is not a number
          v     | _ _ _                                 | EMPTY every value is null
          v     | NaN _ NaN                             | EMPTY every value is null or NaN
          v     | 1.5 NaN 2                             | NOT_FINITE 1 NaN, left out of the figures
          v     | 1.5 -Inf 2                            | NOT_FINITE some values are infinite
          v     | a a a                                 | CONSTANT always "a"
          v     | 7 _ 7                                 | CONSTANT either null or 7
          v     | 7                                     | ''
          bookId | 5 9 700                              | LIKELY_KEY no nulls and no repeats
          paid  | 5 9 70                                | ''
          id    | 5 _ 9                                 | ''
          n     | 1 2 3 4 5 6 7 8 9 10                  | LIKELY_KEY no nulls and no repeats
          n     | 10 200 350 470 530 680 700 810 990 1000 | ''
          """)
  void flagsWhatNeedsALook(String name, String values, String expected) throws IOException {
    assertThat(
            columnOf(name, values).flags().stream()
                .map(flag -> flag.kind() + " " + flag.message())
                .collect(Collectors.joining("; ")))
        .isEqualTo(expected);
  }

  @Test
  void keepsEveryDigitOfLongIntegers() throws IOException {
    Spread spread =
        columnOf("v", "9223372036854775807 9223372036854775806 9223372036854775801").spread();
    assertThat(spread.quartiles())
        .extracting(Value::text)
        .containsExactly("9223372036854775803.5", "9223372036854775806", "9223372036854775806.5");
    assertThat(spread.mean().text()).isEqualTo("9223372036854775804.67");
  }

  @Test
  void describesFieldsAndItems() throws IOException {
    Profile profile =
        write(
                "nested.jsonl",
                """
                {"tags": ["a", "é", null], "s": {"n": 1, "l": [{"x": 2}, null]}, "m": {"k": 1}}
                {"tags": [], "s": {"n": "NA", "l": [{"x": 4}]}}
                {"s": null}
                """)
            .with(ReadOptions.builder().type("m", DataType.parse("map<string,int64>")).build())
            .profile();
    assertThat(profile.columns())
        .extracting(column -> column.name() + " " + column.count() + " " + column.nulls())
        .containsExactly(
            "tags 2 1",
            "tags[] 2 1",
            "s 2 1",
            "s.n 1 1",
            "s.l 2 0",
            "s.l[] 2 1",
            "s.l.x 2 0",
            "m 1 2",
            "m[key] 1 0",
            "m[value] 1 0");
    assertThat(profile.column("tags").spread().mean().number()).isEqualTo(1.5);
    assertThat(profile.column("tags[]").spread().max().number()).isEqualTo(1);
    assertThat(profile.column("S.L.X").spread().mean().number()).isEqualTo(3);
  }

  @ParameterizedTest
  @ValueSource(ints = {1, 2, 3, 4, 5, 6, 7, 8})
  void countsAsAPlainVersionDoesAndSizesAsConvertWrites(int seed) throws IOException {
    RandomTable table = new RandomTable(seed, 400, 0);
    Source source = write("random.json", table.json());
    Profile profile = source.profile();
    source.convert().to(folder.resolve("out.parquet"));
    for (Inspection.Leaf leaf :
        Inlay.inspect(folder.resolve("out.parquet"), Inspection.Depth.FOOTER).columns()) {
      ColumnProfile column = profile.column(leaf.path());
      Map<Object, Long> counts =
          table.rows.stream()
              .map(row -> RandomTable.essence(row.get(leaf.path())))
              .filter(value -> value != null && !value.equals(Double.NaN))
              .collect(Collectors.groupingBy(value -> value, Collectors.counting()));
      assertThat(column.distinct())
          .as(leaf.path())
          .isEqualTo(new ColumnProfile.Count(counts.size(), false));
      assertThat(column.commonest())
          .extracting(frequent -> frequent.count().value())
          .containsExactlyElementsOf(
              counts.values().stream().sorted(Comparator.reverseOrder()).limit(10).toList());
      assertThat(column.bytes()).isEqualTo(new ColumnProfile.Count(leaf.storedBytes(), false));
    }
  }

  private static List<String> withoutBytes(Profile profile) {
    return profile
        .toJson()
        .lines()
        .filter(
            line -> !line.matches(".*(\"bytes\"|\"estimated\"|\"mean\").*|\\s*(],?|\"[\\w.]+\",?)"))
        .toList();
  }

  @ParameterizedTest
  @ValueSource(ints = {11, 12, 13, 14})
  void isTheSameHoweverTheInputIsCut(int seed) throws IOException {
    Source source = write("random.json", new RandomTable(seed, 900, 2).json());
    assertThat(withoutBytes(inRanges(source, 700))).isEqualTo(withoutBytes(source.profile()));
  }

  /// The 500 empty columns leave each of the others room for 4,096 distinct values.
  @Test
  void estimatesWhatItHasNoRoomToCount() throws IOException {
    Random random = new Random(1);
    int rows = 60_000;
    StringBuilder json =
        new StringBuilder(
            IntStream.range(0, 500)
                .mapToObj(i -> "\"e" + i + "\":null")
                .collect(Collectors.joining(",", "{", ",")));
    double[] reals = random.doubles(rows).map(share -> -Math.log(share)).toArray();
    for (int row = 0; row < rows; row++) {
      json.append(row == 0 ? "" : "{")
          .append("\"id\":")
          .append(row)
          .append(",\"real\":")
          .append(reals[row])
          .append(",\"half\":")
          .append(row / 2)
          .append(",\"name\":\"")
          .append(row >= 45_000 ? "unknown" : "n" + row)
          .append("\",\"year\":")
          .append(row == 777 ? 1e9 : 2000 + random.nextDouble())
          .append("}\n");
    }
    Source source = write("large.jsonl", json.toString());
    Profile profile = source.profile();
    Arrays.sort(reals);
    Spread spread = profile.column("real").spread();
    assertThat(spread.isEstimate()).isTrue();
    assertThat(spread.max().number()).isEqualTo(reals[rows - 1]);
    assertThat(spread.mean().number())
        .isCloseTo(DoubleStream.of(reals).average().orElseThrow(), within(1e-12));
    assertThat(spread.quartiles().get(1).number())
        .isBetween(reals[rows * 46 / 100], reals[rows * 54 / 100]);
    assertThat(profile.column("half").distinct().isEstimate()).isTrue();
    assertThat(profile.column("half").distinct().value()).isCloseTo(rows / 2, withinPercentage(6));
    assertThat(profile.column("name").commonest().getFirst().value().text()).isEqualTo("unknown");
    assertThat(profile.column("name").commonest().getFirst().count().value())
        .isCloseTo(15_000, withinPercentage(3));
    assertThat(profile.column("id").flags())
        .extracting(Flag::kind)
        .containsExactly(Flag.Kind.LIKELY_KEY);
    assertThat(profile.column("name").flags()).isEmpty();
    assertThat(profile.column("year").flags().getFirst().message())
        .startsWith("1000000000.0 is far above");
    assertThat(withoutBytes(inRanges(source, 200_000))).isEqualTo(withoutBytes(profile));
  }
}
