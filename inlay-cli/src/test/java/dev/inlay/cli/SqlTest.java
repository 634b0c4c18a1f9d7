package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class SqlTest {
  @TempDir Path folder;

  private Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  /// Runs a query in which `@` is the folder.
  private Run sql(String query, Object... options) {
    return Run.of(
        Stream.concat(Stream.of("sql", query.replace("@", folder + "/")), Stream.of(options))
            .toArray());
  }

  @Test
  void filesGlobsAndFoldersHaveTheTypesOfConvert() throws IOException {
    write("d/year=2020/it's.csv", "zip,n\n007,1\n");
    write("d/year=2021/b.CSV", "zip,n\n010,NA\n");
    write("d/_SUCCESS", "");
    assertThat(sql("from '@d'").succeeded().out()).isEqualTo("zip,n,year\n007,1,2020\n010,,2021\n");
    assertThat(sql("select zip from '@d/*/*.csv'").out()).isEqualTo("zip\n007\n");
    assertThat(sql("select zip from '@d/**/it''s.*'").out()).isEqualTo("zip\n007\n");
    assertThat(sql("select d.year, typeof(n) t from '@d' limit 1").out())
        .isEqualTo("year,t\n2020,BIGINT\n");
    sql("from '@d/*.json'").failed(1, "no file matches");
    sql("from '@none.csv'").failed(1, "no such file");
  }

  @Test
  void namesNeedNoQuotes() {
    assertThat(
            Run.of(
                    "sql",
                    "select count(*) > 9 many from pom.xml",
                    "--delimiter",
                    "~",
                    "--quote",
                    "none")
                .succeeded()
                .out())
        .isEqualTo("many\ntrue\n");
  }

  @Test
  void standardInputIsATableOrHoldsTheQueries() {
    byte[] rows = "{\"a\":1}\n{\"a\":2}\n".getBytes(UTF_8);
    assertThat(Run.piping(rows, "sql", "select count(*) n from stdin x, STDIN y").succeeded().out())
        .isEqualTo("n\n4\n");
    byte[] parquet = Run.piping(rows, "convert", "-", "-").bytes();
    assertThat(Run.piping(parquet, "sql", "from stdin", "--to", "jsonl").succeeded().bytes())
        .isEqualTo(rows);
    assertThat(
            Run.piping("select ';' a; -- ;\nselect $$;$$ b".getBytes(UTF_8), "sql")
                .succeeded()
                .out())
        .isEqualTo("a\n;\nb\n;\n");
  }

  @ParameterizedTest
  @ValueSource(
      strings = {
        "from read_csv('@t.csv')",
        "from query('from ''@t.csv''')",
        "from query_table('@t.csv')",
        "from glob('@*')",
        "copy (select 1) to '@t.csv'",
        "install httpfs",
        "set enable_external_access = true",
        "select 1; select 2",
        "from 's3://bucket/t.csv'",
        "select st_area(1)"
      })
  void nothingButQueriesOfNamedFilesRuns(String query) throws IOException {
    Path file = write("t.csv", "zip\n007\n");
    Run run = sql(query);
    run.failed(2, "inlay: ");
    assertThat(run.out()).isEmpty();
    assertThat(run.err().toLowerCase(Locale.ROOT)).doesNotContain("install");
    assertThat(file).hasContent("zip\n007\n");
  }

  @Test
  void errorsPointIntoTheQuery() throws IOException {
    write("t.csv", "name,pages\nx,1\n");
    sql("select t.name from '@t.csv'\nwhere 'é' < name and pagez > 1", "--explain")
        .failed(2, "\"pages\"", "\n  where 'é' < name and pagez > 1\n                       ^\n");
    sql("select 1 from from").failed(2, "\n  select 1 from from\n                ^\n");
    sql("select name::int\nfrom '@t.csv'").failed(1, "'x'", "\n  select name::int\n");
    Run.of("convert", folder.resolve("t.csv"), "-", "--where", "pagez > 1")
        .failed(2, "\n  pagez > 1\n  ^\n");
  }

  @Test
  void oddNamesAreTheSameWhateverIsCached() throws IOException {
    write("t.jsonl", "{\"x\":1,\"\":2,\"C1\":3,\"a\\u0000b\":4,\"s\":{\"\":5}}\n");
    for (String before : List.of("select 1", "select x from '@t.jsonl'", "from '@t.jsonl'")) {
      sql(before).succeeded();
      assertThat(sql("select column2, C1, a_b from '@t.jsonl'").succeeded().out())
          .isEqualTo("column2,C1,a_b\n2,3,4\n");
    }
    assertThat(sql("from '@t.jsonl'").err()).contains("column2 (was \"\")", "s (fields inside it)");
  }

  @Test
  void anOptionAppliesToTheTablesThatHaveItsColumn() throws IOException {
    write("t.csv", "k,zip\n1,007\n");
    Path late = write("u.jsonl", "{\"k\":1}\n{\"k\":2,\"z\":\"05\"}\n");
    String join = "select zip from '@t.csv' join '@u.jsonl' using (k)";
    assertThat(sql(join, "--type", "zip=int64").succeeded().out()).isEqualTo("zip\n7\n");
    sql(join, "--type", "zap=int64").failed(2, "\"zap\"", "\"zip\"");
    Run.of("head", late, "-n", 1, "--type", "z=int64").succeeded();
  }

  @Test
  void functionsTakeNanosecondInstantsThatLoseNothing() throws IOException {
    write("t.csv", "t\n2024-01-01T10:00:00.123456Z\n");
    write("u.csv", "t\n2024-01-01T10:00:00.1234567Z\n");
    assertThat(
            sql("select year(t) y from '@t.csv'", "--type", "t=timestamptz_ns").succeeded().out())
        .isEqualTo("y\n2024\n");
    sql("select year(t), t from '@u.csv'").failed(1, "::timestamptz");
    assertThat(sql("select year(t::timestamptz) y, t from '@u.csv'").out())
        .isEqualTo("y,t\n2024,2024-01-01 10:00:00.123456700Z\n");
  }

  @Test
  void longAndCommentedQueriesRun() {
    assertThat(
            sql("-- a sum\nselect 0" + " + range".repeat(900) + " n from range(2)")
                .succeeded()
                .out())
        .isEqualTo("n\n0\n900\n");
    sql("select 0" + " + 1".repeat(5000)).failed(2, "depth");
    sql("with t as (select 1) from tt").failed(2, "no table, file or folder");
  }

  @Test
  void notesExplainAFailure() throws IOException {
    write("t.csv", "n\n1\n2\nnone of them\n4\n");
    sql("select sum(n) from '@t.csv'").failed(2, "note: stayed text", "sum(VARCHAR)");
  }

  @Test
  void aTerminalGetsATable() {
    String query =
        "from (values ('東京', 1.5::double, null), ('a' || chr(27) || '[2J', -10.25, repeat('x',"
            + " 99)), ('b', null, 'y')) t(city, n, long)";
    assertThat(Run.onTerminal("sql", query, "--max-rows", 2).succeeded().out().replace('\\', '/'))
        .isEqualTo(
            """
            city       │      n │ long
            string     │ double │ string
            ───────────┼────────┼───────────────────────────────────────────────────────────
            東京       │   1.5  │ NULL
            a/u001b[2J │ -10.25 │ xxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxxx…
            3 rows, the first 2 shown
            """);
    assertThat(Run.onTerminal("sql", query, "--to", "csv").out()).doesNotContain("\u001b");
    assertThat(Run.onTerminal("sql", "from range(1000000)").out())
        .endsWith("1,000,000 rows, the first 40 shown\n");
    Run.onTerminal("sql", query, "--to", "parquet").failed(2, "not for a terminal");
  }

  @Test
  void aResultNeverReplacesAFileUnasked() throws IOException {
    Path input = write("t.csv", "a\n1\n");
    sql("from '@t.csv'", "-o", input, "--overwrite").failed(2, "is an input");
    sql("select 2", "-o", input).failed(1, "--overwrite");
    assertThat(input).hasContent("a\n1\n");
  }

  @Test
  void columnsAndFiltersReachTheScan() throws IOException {
    write("t.csv", "a,b,c\n1,2,3\n7,8,9\n");
    assertThat(sql("select a from '@t.csv' where b = 8", "--explain").succeeded().out())
        .contains("Projections: a ", "Filters: b = 8");
  }

  @Test
  void badRowsAreSetAsideOnEveryRun() throws IOException {
    write("t.csv", "a,b\n1,2\n3,x\n");
    write("u.csv", "a,b\n1,2\n");
    Path bad = folder.resolve("bad.txt");
    for (int run = 0; run < 2; run++) {
      assertThat(sql("select a from '@t.csv'", "--type", "b=int64", "--bad-rows", bad).out())
          .isEqualTo("a\n1\n");
      assertThat(bad).content().contains("3,x");
      Files.delete(bad);
    }
    sql("from '@t.csv', '@u.csv'", "--bad-rows", bad, "--overwrite").failed(2, "one table");
    sql("from '@t.csv', '@u.csv'", "--bad-rows", folder.resolve("u.csv"), "--overwrite")
        .failed(2, "is an input");
  }

  /// Each side has 3 million rows of 136 bytes, which is four times the memory.
  @ParameterizedTest
  @ValueSource(
      strings = {
        "select count(*) filter (t > before) n from (select t, lag(t) over () as before from (from"
            + " T order by t))",
        "select count(*) - 1 n from T x join T y using (id) where x.t >= y.t",
        "select count(*) - 1 n from (select t from T group by t)"
      })
  void whatExceedsTheMemorySpills(String query) {
    String table = "(select range id, repeat(md5(range::varchar), 4) t from range(3000000))";
    assertThat(sql(query.replace("T", table), "--memory", "100MB").succeeded().out())
        .isEqualTo("n\n2999999\n");
  }

  @Test
  void theCacheIsListedAndCleared() throws IOException {
    write("kept.csv", "a,b\n1,2\n");
    write("unkept.csv", "a,b\n1,2\n");
    sql("select a from '@kept.csv'").succeeded();
    sql("select a from '@unkept.csv'", "--no-cache").succeeded();
    assertThat(Run.of("cache", "list").succeeded().out())
        .contains("/kept.csv: 1 row, 1 of 2 columns")
        .doesNotContain("unkept");
    Run.of("cache", "clear").succeeded();
    assertThat(Run.of("cache").out()).isEmpty();
  }
}
