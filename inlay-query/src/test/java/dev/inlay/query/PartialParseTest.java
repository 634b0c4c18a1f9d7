package dev.inlay.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.Format;
import dev.inlay.Inlay;
import dev.inlay.InlayException;
import dev.inlay.ReadOptions;
import dev.inlay.Schema;
import dev.inlay.Source;
import dev.inlay.WriteOptions;
import dev.inlay.internal.common.Json;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Parsing only some columns must never change an answer.
class PartialParseTest extends Fixture {
  /// Each query after the number of columns that it should parse.
  static List<String> queries() {
    return """
    0 select count(*) from T
    1 select a from T
    1 select t.a from T
    1 select "T".a from T as "T"
    1 select c.upper() from T
    1 select s.x from T
    1 select s.* from T
    1 select unnest(l) from T
    2 select a, rank() over (order by b) from T order by 1
    2 select a from (from T where b > 2)
    2 select a from (from (from T order by b desc) limit 1)
    1 select a from (select * exclude (b) from T)
    2 select a from (select * replace (b + 1 as a) from T)
    1 select count(*) from T x join T y using (a)
    2 select x.a from T x where exists (select 1 from T y where y.b = x.a)
    2 select b_1 from (from T x join T y using (a)) order by 1
    2 with w as (select a, b from T) select * from w
    1 with t as (select a from T) from t
    2 select a from T union all select b from T
    6 select a from (select * rename (b as z) from T) where z > 2
    6 select a from (from T order by 2 desc limit 1)
    6 select a from (from T order by all desc limit 1)
    6 select count(*) from (select distinct * from T)
    6 select count(*) from (from T union from T)
    6 select count(*) from T x natural join T y
    6 select #2 from T
    6 select q from T x(p, q)
    6 select q from (from T) x(p, q)
    6 select x from T x
    6 select x from (from T) x
    6 select t from T
    6 select unnamed_subquery.* from (from T)
    6 select x.* from T x
    6 select max(columns('^[ab]$')) from T
    6 select a from T where columns('^b$') > 2
    6 select z from (select columns('^b$') as z from T)
    6 select column_name from (describe T)
    6 select "1" from (pivot T on a in (1) using sum(b)) order by 1
    """
        .lines()
        .toList();
  }

  @ParameterizedTest
  @MethodSource("queries")
  void aQueryGivesWhatItDoesOnTheConvertedFile(String line) throws IOException {
    Path text =
        write(
            "t.jsonl",
            """
            {"a":1,"b":2,"c":"x","s":{"x":1},"l":[1,2],"d":5}
            {"a":1,"b":3,"c":"y","s":{"x":2},"l":[],"d":6}
            {"a":2,"b":1,"c":"z","s":null,"l":[3],"d":7}
            """);
    Inlay.convert(text).to(folder.resolve("t.parquet"));
    String query = line.substring(2).replaceAll("(?<!\")\\bT\\b", "'@t.jsonl'");
    assertThat(sql(query)).isNotEmpty().isEqualTo(sql(query.replace(".jsonl", ".parquet")));
    assertThat(cache.list().getFirst().parsedColumns()).isEqualTo(line.charAt(0) - '0');
  }

  /// Small tables from cells that make columns depend on each other: through the header, decimal
  /// commas, names that repeat, and rows that a forced type sets aside.
  @Test
  void eachColumnAloneIsAsInTheWholeTable() throws IOException {
    List<String> names = List.of("a", "A", "b", "", "1", "2.5", "NA", "c");
    List<List<String>> kinds =
        List.of(
            List.of("1.234", "2.345"),
            List.of("1,5", "2"),
            List.of("1", "7", ""),
            List.of("x", "1"),
            List.of("1.234.567", "5"),
            List.of(""),
            List.of("x", "y"));
    int compared = 0;
    for (int seed = 0; seed < 400; seed++) {
      Random random = new Random(seed);
      int[] columns = random.ints(2 + random.nextInt(3), 0, kinds.size()).toArray();
      StringBuilder text = new StringBuilder();
      for (int row = 0; row < 5; row++) {
        StringJoiner cells = new StringJoiner(";", "", "\n");
        for (int kind : columns) {
          List<String> from = row == 0 && seed % 3 > 0 ? names : kinds.get(kind);
          cells.add(from.get(random.nextInt(from.size())));
        }
        text.append(cells);
      }
      ReadOptions.Builder options = ReadOptions.builder().delimiter(';');
      if (seed % 4 == 0) {
        options.type("b", DataType.Scalar.INT64).badRows(folder.resolve("bad.txt"), true);
      }
      Source source = Inlay.read(write("t.csv", text.toString())).with(options.build());
      compared += compareColumns(source, text.toString());
    }
    assertThat(compared).isGreaterThan(700);
  }

  private int compareColumns(Source source, String text) {
    ByteArrayOutputStream all = new ByteArrayOutputStream();
    WriteOptions json = WriteOptions.defaults().withFormat(Format.JSONL);
    Schema whole;
    try {
      whole = source.convert().writing(json).to(all).schema();
    } catch (InlayException _) {
      return 0;
    }
    assertThat(source.count(_ -> {})).as(text).isEqualTo(whole.rows());
    for (Column column : whole.columns()) {
      ByteArrayOutputStream one = new ByteArrayOutputStream();
      assertThat(source.convert().select(column.name()).writing(json).to(one).schema().columns())
          .as(text)
          .containsExactly(column);
      assertThat(cellsOf(one, column)).as(text).isEqualTo(cellsOf(all, column));
    }
    return whole.columns().size();
  }

  private static List<String> cellsOf(ByteArrayOutputStream lines, Column column) {
    return lines.toString(UTF_8).lines().map(line -> Json.parse(line).text(column.name())).toList();
  }
}
