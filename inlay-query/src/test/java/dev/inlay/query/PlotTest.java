package dev.inlay.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.ColumnProfile;
import dev.inlay.query.Chart.Point;
import java.io.IOException;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlotTest extends Fixture {
  private static List<String> pointsOf(Chart chart) {
    return chart.series().getFirst().points().stream()
        .map(point -> point.x() + ":" + point.y())
        .toList();
  }

  @Test
  void aValueOnAnEdgeIsInTheBinThatStartsThere() throws IOException {
    Chart chart =
        tables
            .read(write("t.csv", "x,y\n0.1,1\n0.3,1\n0.3,1\n0.5,1\nNaN,1\nInf,1\n,1\n"))
            .plot()
            .atMost(4)
            .histogram("X");
    assertThat(pointsOf(chart)).containsExactly("0.1:1.0", "0.2:0.0", "0.3:2.0", "0.4:1.0");
    assertThat(chart.remarks()).containsExactly("Left out: 3 rows with null, NaN or infinity.");
  }

  @Test
  void binsAreAsManyAsAskedFor() {
    assertThat(pointsOf(tables.sql("from range(10) t(x)").plot().bins(3).histogram("x")))
        .containsExactly("0.0:3.0", "3.0:3.0", "6.0:4.0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"date", "timestamp", "timestamp_ns", "timestamptz"})
  void datesFallIntoMonths(String type) {
    Chart chart =
        tables
            .sql("select (date '2024-01-01' + range::int)::" + type + " d from range(91)")
            .plot()
            .atMost(3)
            .histogram("d");
    assertThat(chart.series().getFirst().points())
        .extracting(Point::rows)
        .containsExactly(31L, 29L, 31L);
  }

  @Test
  void barsAreTheLargestAndSayWhatIsLeft() throws IOException {
    Table table = tables.read(write("t.csv", "k,v\nb,1\na,2\na,3\n,-9\nc,\nNULL,4\n"));
    Chart sums = table.plot().atMost(3).bars("k", "v");
    assertThat(sums.x().categories()).containsExactly("NULL", "a", "\"NULL\"");
    assertThat(pointsOf(sums)).containsExactly("0.0:-9.0", "1.0:5.0", "2.0:4.0");
    assertThat(sums.remarks())
        .containsExactly(
            "Left out: 1 row with null, NaN or infinity.",
            "The 3 largest are shown. The others have 1 row.");
    assertThat(
            pointsOf(table.where("k = 'a'").plot().aggregate(Plot.Aggregate.MEAN).bars("k", "v")))
        .containsExactly("0.0:2.5");
    assertThat(table.plot().bars("v").x().categories())
        .containsExactly("-9", "1", "2", "3", "4", "NULL");
  }

  @Test
  void aResultWithARowForEachBarKeepsItsOrder() {
    assertThat(
            tables
                .sql("from (values ('Mon', 1), ('Tue', 3), ('Wed', 2)) t(day, n)")
                .plot()
                .bars("day", "n")
                .x()
                .categories())
        .containsExactly("Mon", "Tue", "Wed");
  }

  @Test
  void aLineOfManyRowsHasFewPointsAndHidesNoSpike() {
    Table table = tables.sql("select range x, if(range = 123456, 1000, 1) y from range(300000)");
    List<Point> means = table.plot().lines("x", "y").series().getFirst().points();
    assertThat(means)
        .hasSize(300)
        .filteredOn(point -> point.high() == 1000)
        .singleElement()
        .extracting(Point::y)
        .isEqualTo(1.999);
    assertThat(
            table
                .plot()
                .aggregate(Plot.Aggregate.SUM)
                .lines("x", "y")
                .series()
                .getFirst()
                .points()
                .stream()
                .mapToDouble(Point::y)
                .sum())
        .isEqualTo(300_999);
    assertThat(table.plot().scatter("x", "y").series().getFirst().points())
        .hasSizeLessThan(210)
        .extracting(Point::rows)
        .contains(1L);
  }

  @Test
  void linesGoAlongTextOrRows() {
    Table months = tables.sql("from (values ('2024-02', 5), ('2024-01', 7)) t(month, n)");
    assertThat(months.plot().lines("month", "n").x().categories())
        .containsExactly("2024-01", "2024-02");
    assertThat(pointsOf(months.plot().lines("n"))).containsExactly("1.0:5.0", "2.0:7.0");
  }

  @Test
  void fieldsAndItemsArePlottedByTheirPaths() throws IOException {
    Table table =
        tables.read(
            write(
                "t.jsonl",
                """
                {"n": 1, "a.b": 9, "l": [{"x": [2, 3], "it's": 5}, {"x": [4]}], "m": [1]}
                {"n": 2, "l": []}
                """));
    assertThat(pointsOf(table.plot().scatter("n", "l.x")))
        .containsExactly("1.0:2.0", "1.0:3.0", "1.0:4.0");
    assertThat(pointsOf(table.plot().scatter("a.b", "l.it's"))).containsExactly("9.0:5.0");
    assertThat(pointsOf(table.plot().histogram("m"))).containsExactly("1.0:1.0");
    assertThatThrownBy(() -> table.plot().scatter("m", "l.x"))
        .hasMessageContaining("do not pair up");
    assertThatThrownBy(() -> table.plot().histogram("l"))
        .hasMessageContaining("Name a field inside it");
    assertThatThrownBy(() -> table.plot().histogram("z")).hasMessageContaining("\"l.x\"");
  }

  @Test
  void countsOverTimeHaveTheirEmptyPeriods() {
    Chart chart =
        tables
            .sql("from (values (date '2024-01-01'), (date '2024-01-01'), (date '2024-01-03')) t(d)")
            .plot()
            .lines("d");
    assertThat(chart.series().getFirst().points())
        .extracting(Point::y)
        .containsExactly(2.0, 0.0, 1.0);
  }

  @Test
  void aFloatIsWhereItIsSpelled() {
    assertThat(
            pointsOf(
                tables
                    .sql("select unnest([0.6, 0.7, 0.8])::float x")
                    .plot()
                    .atMost(3)
                    .histogram("x")))
        .containsExactly("0.6:1.0", "0.7:2.0");
  }

  @ParameterizedTest
  @ValueSource(strings = {"c0", "current_date"})
  void onlyColumnsArePlotted(String name) {
    assertThatThrownBy(() -> tables.sql("select 1 a").plot().scatter("a", name))
        .hasMessageContaining("the columns are");
  }

  @Test
  void aQueryHasAProfile() {
    assertThat(
            tables
                .sql("select unnest([0.10, 0.20, -0.30]) d")
                .profile()
                .column("d")
                .spread()
                .mean()
                .text())
        .isEqualTo("0");
    ColumnProfile column =
        tables
            .sql("select (range / 4)::decimal(18,2) price from range(5)")
            .profile()
            .column("price");
    assertThat(column.spread().quartiles())
        .extracting(ColumnProfile.Value::number)
        .containsExactly(0.25, 0.5, 0.75);
    assertThat(column.narrowest()).hasToString("decimal(3,2)");
  }
}
