package dev.inlay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.inlay.internal.common.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class InspectTest {
  @TempDir Path folder;

  private Path file() {
    Path file = folder.resolve("t.parquet");
    Run.of(
            "sql",
            "select range n, (range / 4)::decimal(9,2) d, date '2020-01-01' + range::int \"day\","
                + " [nullif('k' || range % 3, 'k0')] l from range(500)",
            "-o",
            file,
            "--row-group-size",
            200)
        .succeeded();
    return file;
  }

  @Test
  void theChunksAreThoseThatDuckDbSees() throws SQLException {
    Path file = file();
    Json found = Json.parse(Run.of("inspect", file, "--json", "--pages").succeeded().out());
    List<String> chunks = new ArrayList<>();
    for (Json group : found.get("row_groups").items()) {
      for (Json chunk : group.get("columns").items()) {
        chunks.add(
            Stream.of("path", "stored_bytes", "uncompressed_bytes", "values", "nulls", "min", "max")
                .map(chunk::text)
                .collect(Collectors.joining("|")));
        assertThat(
                chunk.get("pages").items().stream()
                    .mapToLong(page -> Long.parseLong(page.text("stored_bytes")))
                    .sum())
            .hasToString(chunk.text("stored_bytes"));
      }
    }
    assertThat(chunks)
        .hasSize(12)
        .isEqualTo(
            Run.query(
                "select replace(path_in_schema, ', ', '.'), total_compressed_size,"
                    + " total_uncompressed_size, num_values, stats_null_count, stats_min_value,"
                    + " stats_max_value from parquet_metadata(?)",
                file));
    assertThat(
            found.get("columns").items().stream()
                .mapToDouble(column -> Double.parseDouble(column.text("share")))
                .sum())
        .isBetween(0.999, 1.001);
    assertThat(Run.of("inspect", file, "--pages").out())
        .contains("500 rows in 3 row groups", "DECIMAL(9,2)", "dictionary page at", "2020-07-18");
  }

  @Test
  void verifyingNamesADamagedPage() throws IOException {
    Path file = file();
    assertThat(Run.of("inspect", file, "--verify").succeeded().err())
        .isEqualTo("Checksums match in 15 pages.\n");
    byte[] bytes = Files.readAllBytes(file);
    bytes[100] ^= 1;
    Files.write(file, bytes);
    Run.of("inspect", file).succeeded();
    Run.of("inspect", file, "--verify")
        .failed(1, "1 page", "column \"n\" in row group 1 at byte 4");
    Run.of("inspect", Files.writeString(folder.resolve("t.csv"), "a\n1\n"))
        .failed(2, "for Parquet");
  }
}
