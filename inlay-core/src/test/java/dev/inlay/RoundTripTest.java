package dev.inlay;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.List;
import java.util.Random;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.apache.parquet.hadoop.metadata.BlockMetaData;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;

/// Random tables survive the way from text to Parquet to readers that are not ours.
class RoundTripTest {
  @TempDir Path folder;

  static IntStream seeds() {
    return IntStream.range(0, Integer.getInteger("inlay.seeds", 40));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void nestedJsonSurvives(int seed) throws Exception {
    RandomTable table = new RandomTable(seed, seed % 4 == 0 ? 1500 : 2 + seed % 90, 1 + seed % 5);
    check(
        table,
        convert("in.json", table.json(), seed)
            .rowGroupBytes(seed % 4 == 0 ? 60_000 : 100L << (seed % 12)));
  }

  @ParameterizedTest
  @MethodSource("seeds")
  void csvSurvives(int seed) throws Exception {
    RandomTable table = new RandomTable(seed, 1 + seed * 37 % 2000, 0);
    check(table, convert("in.csv", table.csv(), seed).rowGroupBytes(2000L << (seed % 8)));
  }

  @Test
  void chunksOfManyPagesSurvive() throws Exception {
    int mostPages = 0;
    for (int seed = 0; seed < 3; seed++) {
      RandomTable table = new RandomTable(seed, 90_000, seed);
      Converter converter =
          convert(seed == 0 ? "in.csv" : "in.json", seed == 0 ? table.csv() : table.json(), 0);
      mostPages = Math.max(mostPages, check(table, converter.rowGroupRows(90_000)));
    }
    assertThat(mostPages).isGreaterThan(1);
  }

  @Test
  void dictionaryOfManyPagesSurvives() throws Exception {
    String list =
        IntStream.range(0, 900)
            .mapToObj(i -> i % 7 == 0 ? "null" : "" + i * i)
            .collect(Collectors.joining(",", "{\"a\":[", "]}\n"));
    Path output = folder.resolve("out.parquet");
    convert("in.jsonl", list.repeat(1400), 0).to(output);
    assertThat(StatisticsCheck.check(output)).isEqualTo(2);
    assertThat(
            ParquetJava.footer(output)
                .getBlocks()
                .getFirst()
                .getColumns()
                .getFirst()
                .hasDictionaryPage())
        .isTrue();
    assertThat(Set.copyOf(ParquetJava.rows(output))).hasSize(1);
  }

  @Test
  void rowGroupsHaveTheRowsAskedFor() throws Exception {
    RandomTable table = new RandomTable(1, 2500, 0);
    check(table, convert("in.csv", table.csv(), 0).rowGroupRows(1000));
    assertThat(ParquetJava.footer(folder.resolve("out.parquet")).getBlocks())
        .extracting(BlockMetaData::getRowCount)
        .containsExactly(1000L, 1000L, 500L);
  }

  @Test
  void damageToAPageIsNoticed() throws Exception {
    Path output = folder.resolve("out.parquet");
    convert(
            "in.csv",
            new Random(1)
                .longs(2000)
                .mapToObj(Long::toString)
                .collect(Collectors.joining("\n", "n\n", "")),
            0)
        .to(output);
    byte[] bytes = Files.readAllBytes(output);
    bytes[bytes.length / 2] ^= 1;
    Files.write(output, bytes);
    assertThatThrownBy(() -> ParquetJava.rows(output)).hasMessageContaining("CRC");
    assertThatThrownBy(() -> DuckDb.rows(output)).isInstanceOf(SQLException.class);
  }

  private Converter convert(String name, String text, int seed) throws IOException {
    return Inlay.convert(Files.writeString(folder.resolve(name), text))
        .with(ReadOptions.builder().threads(1 + seed % 3).narrow(seed % 5 == 4).build())
        .compression(Compression.values()[seed / 2 % 4])
        .overwrite(true);
  }

  private int check(RandomTable table, Converter converter) throws IOException, SQLException {
    Path output = folder.resolve("out.parquet");
    assertThat(converter.to(output).rows()).isEqualTo(table.rows.size());
    checkRows(ParquetJava.rows(output), table);
    checkRows(DuckDb.rows(output), table);
    return StatisticsCheck.check(output);
  }

  private static void checkRows(List<?> rows, RandomTable table) {
    assertThat(rows.size()).isEqualTo(table.rows.size());
    for (int row = 0; row < rows.size(); row++) {
      assertThat(RandomTable.essence(rows.get(row)))
          .isEqualTo(RandomTable.essence(table.rows.get(row)));
    }
  }
}
