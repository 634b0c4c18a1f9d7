package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.Arrays;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/// What is particular to Arrow, Avro, SQLite and xlsx. `cases/check-formats` has their other
/// readers.
class BinaryFormatsTest {
  @TempDir Path folder;

  private Path table(String name, String query, Object... options) {
    Run.of(
            Stream.concat(Stream.of("sql", query, "-o", folder.resolve(name)), Stream.of(options))
                .toArray())
        .succeeded();
    return folder.resolve(name);
  }

  private static String csv(Path file, Object... options) {
    return Run.of(
            Stream.concat(Stream.of("convert", file, "-", "--to", "csv"), Stream.of(options))
                .toArray())
        .succeeded()
        .out();
  }

  private static void execute(Path database, String sql) throws SQLException {
    try (Connection connection = DriverManager.getConnection("jdbc:sqlite:" + database);
        Statement statement = connection.createStatement()) {
      statement.executeUpdate(sql);
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"arrow", "arrows", "avro", "sqlite", "xlsx"})
  void everyCommandTakesTheFileOrAPipe(String format) throws IOException {
    Path file = table("t." + format, "select range n, 'row ' || range t from range(30000)");
    assertThat(Run.of("count", file).out()).isEqualTo("30000\n");
    assertThat(Run.of("schema", file).out()).contains("int64", "string");
    assertThat(Run.of("head", file, "--rows", "20001-20002").out())
        .isEqualTo("n,t\n20000,row 20000\n20001,row 20001\n");
    assertThat(csv(file, "--select", "T,n", "--where", "n = 7")).isEqualTo("t,n\nrow 7,7\n");
    assertThat(csv(file, "--select", "t,n")).startsWith("t,n\nrow 0,0\n");
    assertThat(
            Run.of(
                    "sql",
                    "select count(*) c, max(b.n) m from '"
                        + file
                        + "' a join '"
                        + file
                        + "' b using (t)")
                .out())
        .isEqualTo("c,m\n30000,29999\n");
    byte[] piped = Run.of("convert", file, "-", "--to", format).succeeded().bytes();
    assertThat(Run.piping(piped, "sql", "select sum(n) s from stdin", "--from", format).out())
        .isEqualTo("s\n449985000\n");
  }

  @ParameterizedTest
  @ValueSource(strings = {"arrow", "arrows", "avro", "sqlite", "xlsx"})
  void aFileThatIsCutOffIsNeverTakenForWhole(String format) throws IOException {
    byte[] whole =
        Files.readAllBytes(
            table("t." + format, "select range n, md5(range::varchar) t from range(20000)"));
    Random random = new Random(1);
    for (int i = 0; i < 12; i++) {
      Path cut =
          Files.write(
              folder.resolve("cut." + format),
              Arrays.copyOf(
                  whole, i < 2 ? whole.length - 1 - 9 * i : random.nextInt(whole.length)));
      Run.of("convert", cut, folder.resolve("out.parquet")).failed(1, "cut." + format);
      assertThat(folder.resolve("out.parquet")).doesNotExist();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"arrow", "avro"})
  void damageGivesAMessageOrRowsAndNeverACrash(String format) throws IOException {
    byte[] whole =
        Files.readAllBytes(
            table(
                "t." + format,
                "select range n, 'é' || range t, [range] l, {a: range % 2 = 0} s, map {'k': 1.5} m"
                    + " from range(9)"));
    Random random = new Random(2);
    for (int i = 0; i < Integer.getInteger("inlay.seeds", 80); i++) {
      byte[] damaged = whole.clone();
      damaged[random.nextInt(whole.length)] = (byte) random.nextInt();
      Path file = Files.write(folder.resolve("damaged." + format), damaged);
      for (Run run :
          List.of(
              Run.of("convert", file, "-", "--to", "jsonl"),
              Run.of("sql", "from '" + file + "'", "--no-cache"))) {
        assertThat(run.err()).doesNotContain("internal error");
        assertThat(run.out().getBytes(UTF_8)).isEqualTo(run.bytes());
      }
    }
  }

  @Test
  void arrowIsQueriedInPlaceAndInOrder() {
    Path file = table("t.arrow", "select range n, 'row ' || range t from range(700000)");
    assertThat(Run.of("sql", "select sum(n) from '" + file + "'", "--explain").out())
        .containsIgnoringCase("in place")
        .contains("Projections: n");
    assertThat(
            Run.of("sql", "select n from '" + file + "' where n % 1000 = 0").out().lines().skip(1))
        .containsExactlyElementsOf(IntStream.range(0, 700).mapToObj(n -> n * 1000 + "").toList());
  }

  @Test
  void aBinaryFormatTakesTheTypesOfTheLastRow() throws IOException {
    Path input =
        Files.writeString(
            folder.resolve("t.csv"), "a,b\n" + "1,some text\n".repeat(300_000) + "x,y\n");
    for (String format : List.of("arrow", "avro", "db", "fwf")) {
      Path output = folder.resolve("t." + format);
      Run.of("convert", input, output).succeeded();
      assertThat(csv(output)).isEqualTo(Files.readString(input));
    }
  }

  @Test
  void anotherProgramsDatabaseIsTypedByWhatItHolds() throws SQLException {
    Path database = folder.resolve("shop?.db");
    execute(
        folder.resolve("made.db"),
        """
        create table a (id integer, zip text, price numeric, ok boolean, day date, odd integer, raw, none real);
        insert into a values (1, '12', 2, 1, '2024-01-02', 5, x'00', null), (2, '', 2.5, 0, null, 'n/a?', 'a', null);
        create table b (id int); insert into b values (2); create view v as select id * 2 twice from a\
        """);
    assertThat(folder.resolve("made.db").toFile().renameTo(database.toFile())).isTrue();
    Run.of("count", database).failed(2, "\"a\", \"b\", \"v\"", "--table");
    assertThat(Run.of("convert", database, "-", "--to", "jsonl", "--table", "A").succeeded().out())
        .isEqualTo(
            """
            {"id":1,"zip":"12","price":2.0,"ok":true,"day":"2024-01-02","odd":"5","raw":"0x00","none":null}
            {"id":2,"zip":"","price":2.5,"ok":false,"day":null,"odd":"n/a?","raw":"a","none":null}
            """);
    assertThat(
            Run.of("sql", "from '" + database + "#v' join '" + database + "#b' on twice = id")
                .out())
        .isEqualTo("twice,id\n2,2\n");
    Run.of("sql", "select 1", "-o", database, "--table", "a", "--overwrite")
        .failed(1, "\"b\", \"v\"");
    assertThat(csv(database, "--table", "b")).isEqualTo("id\n2\n");
  }

  @Test
  void aQuerySeesWhatIsOnlyInTheLog() throws SQLException {
    Path file = folder.resolve("t.db");
    try (Connection writer = DriverManager.getConnection("jdbc:sqlite:" + file);
        Statement statement = writer.createStatement()) {
      statement.executeUpdate("pragma journal_mode = wal; create table t (n int)");
      for (int rows = 1; rows <= 2; rows++) {
        statement.executeUpdate("insert into t values (1)");
        assertThat(Run.of("sql", "select sum(n) s from '" + file + "'").succeeded().out())
            .isEqualTo("s\n" + rows + "\n");
      }
    }
  }

  @Test
  void emptyRowsAtTheEndOfASheetGetANote() {
    assertThat(Run.of("count", table("t.xlsx", "from (values (1, 2), (null, null)) t(a, b)")).err())
        .contains("--keep-empty-rows");
  }

  @Test
  void aKeyKeepsLaterRowsInOrderToo() throws SQLException {
    Path unique = table("u.db", "from (values ('c', 1), ('a', 2)) t(k, n)", "--key", "k");
    execute(unique, "insert into u values ('b', 3)");
    assertThat(csv(unique)).isEqualTo("k,n\na,2\nb,3\nc,1\n");
    Path repeated =
        table(
            "r.db",
            "from (values (10.0, 1), (9.5, 2), (null, 3), (-2.0, 4), (9.5, 5)) t(k, n)",
            "--key",
            "k");
    assertThat(csv(repeated)).isEqualTo("k,n\n,3\n-2.0,4\n9.5,2\n9.5,5\n10.0,1\n");
  }

  @Test
  void whatASheetCannotHoldIsRefused() {
    Path output = folder.resolve("t.xlsx");
    Run.of("sql", "select 1 n from range(1048576)", "-o", output).failed(1, "1,048,575 rows");
    Run.of("sql", "select repeat('😀', 16384) long", "-o", output)
        .failed(1, "\"long\"", "32,768 characters");
    Run.of("sql", "select 1", "-o", output, "--sheet", "a/b").failed(2, "sheet's name");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void textThatLooksLikeAnEscapeComesBack() {
    String query =
        "select unnest(['_x0041_', '_x0041' || chr(1), '_x005F_x000D_', chr(65535), '<&>', 'a' ||"
            + " chr(13) || chr(10)]) t, 1 n";
    assertThat(csv(table("t.xlsx", query))).isEqualTo(Run.of("sql", query).out());
  }

  @Test
  void aSheetIsChosenByNameOrNumber() {
    Path file = table("t.xlsx", "select 1 n", "--sheet", "Q1 & Q2");
    assertThat(csv(file, "--sheet", "q1 & q2"))
        .isEqualTo(csv(file, "--sheet", "1"))
        .isEqualTo("n\n1\n");
    Run.of("count", file, "--sheet", "Q3").failed(2, "\"Q1 & Q2\"");
    Run.of("convert", file, folder.resolve("t.csv"), "--key", "n").failed(2, "sqlite only");
    Run.of("convert", file, folder.resolve("t.csv"), "--table", "n").failed(2, "sqlite only");
  }
}
