package dev.inlay.query;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.inlay.Column;
import dev.inlay.Format;
import dev.inlay.Inlay;
import dev.inlay.InlayException;
import dev.inlay.WriteOptions;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.apache.arrow.memory.BufferAllocator;
import org.apache.arrow.memory.RootAllocator;
import org.apache.arrow.vector.ipc.ArrowReader;
import org.junit.jupiter.api.Test;

class TableTest extends Fixture {
  private Table fish() throws IOException {
    write("fish/a.csv", "SampleID,Taxa,Length,Note\n1,bass,10,x\n1,smelt,NA,y\n");
    write("fish/b.csv", "SampleID,Taxa,Length,Note\n2,bass,30,z\n3,bass,20,z\n");
    return tables.read(folder.resolve("fish"));
  }

  private Table survey() throws IOException {
    return tables.read(write("survey.csv", "SampleID,Station,Note,Depth\n1,007,a,1\n2,010,b,2\n"));
  }

  @Test
  void aChainParsesOnlyWhatItUses() throws IOException {
    Table bass =
        fish()
            .where("Taxa = ?", "bass")
            .with("Long one", "Length > ? -- in mm", 15)
            .join(survey().where("Station <> ?", "x"), "SampleID")
            .sort("Length desc")
            .select("Station", "Long one");
    assertThat(cache.list()).isEmpty();
    assertThat(rows(bass)).containsExactly("[010, true]", "[007, false]");
    assertThat(cache.list()).extracting(Cache.Entry::parsedColumns).containsExactlyInAnyOrder(3, 2);
  }

  @Test
  void joinsKeepBothColumnsOfOneName() throws IOException {
    assertThat(rows(fish().leftJoin(survey(), "SampleID").sort("Length").select("Note", "Note_1")))
        .containsExactly("[x, a]", "[z, null]", "[z, b]", "[y, a]");
  }

  @Test
  void groupsSlicesAndReplacedColumns() throws IOException {
    Table sums =
        fish()
            .with("length", "2 * length")
            .groupBy("Taxa")
            .aggregate("sum(length) as total", "count(*) n");
    assertThat(rows(sums.sort("n desc").slice(0, 1))).containsExactly("[bass, 120, 3]");
    assertThat(rows(tables.sql("select 1 a; -- one").with("a", "a + 1"))).containsExactly("[2]");
    assertThat(sums.count()).isEqualTo(2);
    assertThat(sums.columns()).extracting(Column::name).containsExactly("Taxa", "total", "n");
    assertThat(rows(fish().slice(1, 2).select("Note"))).containsExactly("[y]", "[z]");
    try (Rows rows = fish().groupBy().aggregate("sum(Length) total").rows()) {
      assertThat(rows.iterator().next().get("TOTAL", Long.class)).isEqualTo(60);
    }
  }

  @Test
  void parametersComeBackAsTheyWent() {
    List<Object> values =
        Arrays.asList(
            true,
            -5L,
            0.1,
            new BigDecimal("-123456789012345678901234.567"),
            "it's \0 '); --",
            null,
            LocalDate.of(1, 2, 3),
            LocalTime.of(1, 2, 3, 4000),
            LocalDateTime.of(1960, 1, 1, 0, 0, 0, 1000),
            Instant.parse("2300-01-01T00:00:00.5Z"));
    try (Rows rows = tables.sql("select " + "?, ".repeat(values.size()), values.toArray()).rows()) {
      assertThat(rows.iterator().next().values()).isEqualTo(values);
    }
    assertThat(
            sql(
                "select ? = '2020-01-01 00:00:00.000000001'::timestamp_ns",
                LocalDateTime.of(2020, 1, 1, 0, 0, 0, 1)))
        .containsExactly("[true]");
    assertThatThrownBy(() -> sql("select ?, ?", 1)).hasMessageContaining("2 parameters");
  }

  @Test
  void nestedValuesAreListsAndMaps() throws IOException {
    write(
        "a.jsonl",
        "{\"s\":{\"l\":[1,null],\"m\":null}}\n{\"s\":null}\n{\"s\":{\"l\":[],\"m\":2}}\n");
    assertThat(sql("select s, map {'k': s.m} from '@a.jsonl'"))
        .containsExactly(
            "[{l=[1, null], m=null}, {k=null}]", "[null, {k=null}]", "[{l=[], m=2}, {k=2}]");
  }

  @Test
  void arrowBatchesHoldEveryRow() throws IOException {
    Table table =
        tables.sql(
            "select range n, n % 2 = 0 even, [n::varchar] l, 'a'::enum('a') e from range(5000)");
    List<String> last = new ArrayList<>();
    long rows = 0;
    try (BufferAllocator allocator = new RootAllocator();
        ArrowReader reader = table.toArrow(allocator)) {
      while (reader.loadNextBatch()) {
        int count = reader.getVectorSchemaRoot().getRowCount();
        rows += count;
        last =
            reader.getVectorSchemaRoot().getFieldVectors().stream()
                .map(vector -> "" + vector.getObject(count - 1))
                .toList();
      }
      assertThatThrownBy(() -> tables.sql("select ['10:00:00+02'::timetz] t").toArrow(allocator))
          .hasMessageContaining("no type for time_tz");
      assertThat(reader.lookup(0).getVector().getObject(0)).hasToString("a");
    }
    assertThat(rows).isEqualTo(5000);
    assertThat(last).containsExactly("4999", "false", "[\"4999\"]", "0");
  }

  @Test
  void anErrorMidwayIsThrownAndLeavesNoFile() {
    Table table = tables.sql("select if(range < 3000000, '1', 'x')::int from range(4000000)");
    assertThatThrownBy(() -> rows(table))
        .isInstanceOf(InlayException.class)
        .hasMessageContaining("'x'");
    assertThatThrownBy(() -> table.write(folder.resolve("out.csv"))).hasMessageContaining("'x'");
    assertThat(folder).isEmptyDirectory();
  }

  @Test
  void anInterruptStopsAQuery() {
    Thread caller = Thread.currentThread();
    try (Workspace watched = Workspace.builder().progress(_ -> caller.interrupt()).open()) {
      assertThatThrownBy(
              () -> rows(watched.sql("select sum(hash(range)) from range(10000000000000)")))
          .isInstanceOf(CancellationException.class);
      assertThat(Thread.interrupted()).isTrue();
      assertThat(rows(tables.sql("select 1"))).containsExactly("[1]");
    }
  }

  @Test
  void aStreamCanBeQueriedAgain() {
    Table piped =
        tables.read(Inlay.read(new ByteArrayInputStream("a,b\n1,2\n".getBytes(UTF_8)), "in.csv"));
    assertThat(rows(piped.select("a"))).containsExactly("[1]");
    assertThat(rows(piped.join(piped, "a"))).containsExactly("[1, 2, 2]");
  }

  @Test
  void theCoreReadsParquetThroughThisModule() throws IOException {
    Path parquet = folder.resolve("fish.parquet");
    assertThat(fish().write(parquet).rows()).isEqualTo(4);
    ByteArrayOutputStream text = new ByteArrayOutputStream();
    Inlay.convert(parquet)
        .where("Length > 10")
        .sortBy("Length")
        .select("Length")
        .writing(WriteOptions.defaults().withFormat(Format.JSON))
        .to(text);
    assertThat(text.toString(UTF_8)).isEqualTo("[\n{\"Length\":20},\n{\"Length\":30}\n]\n");
    assertThat(Inlay.read(parquet).schema().columns())
        .extracting(Column::nulls)
        .containsExactly(0L, 0L, 1L, 0L);
  }
}
