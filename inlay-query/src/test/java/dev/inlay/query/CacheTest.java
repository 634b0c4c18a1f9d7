package dev.inlay.query;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assumptions.assumeThat;

import dev.inlay.ReadOptions;
import dev.inlay.internal.common.Version;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CacheTest extends Fixture {
  private final AtomicInteger reads = new AtomicInteger();

  /// Returns the rows, and then whether any text was read for them.
  private String ask(String query, ReadOptions.Builder options) {
    reads.set(0);
    try (Workspace fresh =
        Workspace.builder()
            .cache(cache)
            .with(options.progress((_, _, _) -> reads.incrementAndGet()).build())
            .open()) {
      return rows(fresh.sql(query.replace("@", folder + "/")))
          + (reads.get() > 0 ? " parsed" : " cached")
          + (fresh.notes().isEmpty() ? "" : " " + fresh.notes().getFirst().columns());
    }
  }

  private String ask(String query) {
    return ask(query, ReadOptions.builder());
  }

  @Test
  void columnsAreParsedOnceAndKeepTheirNotes() throws IOException {
    write("t.csv", "a,b,c\n1,NA,x\n2,5,y\n");
    assertThat(ask("select count(*) from '@t.csv'")).isEqualTo("[[2]] parsed");
    assertThat(ask("select sum(b) from '@t.csv'")).isEqualTo("[[5]] parsed [b]");
    assertThat(ask("select max(B) from '@t.csv'")).isEqualTo("[[5]] cached [b]");
    assertThat(ask("select max(a) from '@t.csv'")).isEqualTo("[[2]] parsed");
    assertThat(ask("select max(a + b) from '@./t.csv'")).isEqualTo("[[7]] cached [b]");
    assertThat(cache.list()).extracting(Cache.Entry::parsedColumns).containsExactly(2);
    assertThat(ask("from '@t.csv' limit 1")).isEqualTo("[[1, null, x]] parsed [b]");
    assertThat(ask("select max(c) from '@t.csv'")).isEqualTo("[[y]] cached");
  }

  @Test
  void aRewriteOfTheSameSizeAndTimeIsSeen() throws IOException {
    for (int value = 1; value < 10; value++) {
      Files.setLastModifiedTime(
          write("t.csv", "a\n" + value + "\n"), FileTime.fromMillis(1_000_000));
      assertThat(ask("from '@t.csv'")).isEqualTo("[[" + value + "]] parsed");
    }
    assertThat(cache.list()).hasSize(1);
  }

  @Test
  void writesThroughAMemoryMapAreSeen() throws IOException {
    try (FileChannel file =
        FileChannel.open(
            write("t.csv", "a\n1\n"), StandardOpenOption.READ, StandardOpenOption.WRITE)) {
      assumeThat(Files.getFileStore(folder).type()).isIn("ext4", "xfs", "btrfs");
      ByteBuffer mapped = file.map(FileChannel.MapMode.READ_WRITE, 0, 4);
      for (int value = 2; value < 5; value++) {
        mapped.put(2, (byte) ('0' + value));
        assertThat(ask("from '@t.csv'")).isEqualTo("[[" + value + "]] parsed");
      }
    }
  }

  @Test
  void otherOptionsFilesAndBuildsAreNotServed() throws IOException {
    write("d/1.csv", "a\n1\n");
    assertThat(ask("from '@d'")).isEqualTo("[[1]] parsed");
    assertThat(ask("from '@d'", ReadOptions.builder().nullToken("1"))).isEqualTo("[[null]] parsed");
    assertThat(ask("from '@d'", ReadOptions.builder().threads(7))).isEqualTo("[[1]] cached");
    write("d/2.csv", "a\n2\n");
    assertThat(ask("from '@d'")).isEqualTo("[[1], [2]] parsed");
    for (Path manifest : filesNamed("manifest.json")) {
      Files.writeString(manifest, Files.readString(manifest).replace(Version.BUILD, "0.0.1"));
    }
    assertThat(ask("from '@d'")).isEqualTo("[[1], [2]] parsed");
  }

  private List<Path> filesNamed(String name) throws IOException {
    try (Stream<Path> all = Files.walk(cache.folder())) {
      return all.filter(file -> file.endsWith(name)).toList();
    }
  }

  @ParameterizedTest
  @ValueSource(strings = {"manifest.json", "data.parquet"})
  void aDamagedEntryIsParsedAgain(String name) throws IOException {
    write("t.csv", "a\n1\n");
    ask("from '@t.csv'");
    Files.writeString(filesNamed(name).getFirst(), "{\"key");
    assertThat(ask("from '@t.csv'")).isEqualTo("[[1]] parsed");
  }

  @Test
  void theLeastRecentlyUsedAndTheOrphanedGo() throws IOException {
    for (String name : List.of("a", "b", "c")) {
      write(name + ".csv", "x\n1\n");
    }
    ask("from '@a.csv'");
    cache = Cache.at(cache.folder(), 2 * cache.list().getFirst().bytes());
    ask("from '@b.csv'");
    ask("from '@a.csv'");
    ask("from '@c.csv'");
    assertThat(cache.list())
        .extracting(entry -> Path.of(entry.source()).getFileName().toString())
        .containsExactly("c.csv", "a.csv");
    Files.delete(folder.resolve("a.csv"));
    ask("from '@c.csv'");
    assertThat(filesNamed("data.parquet")).hasSize(1);
    cache = Cache.at(cache.folder(), 1);
    assertThat(ask("from '@b.csv'")).isEqualTo("[[1]] parsed []");
  }

  @Test
  void itIsPrivateAndClearsWhatKilledRunsLeft() throws IOException {
    Path left = write("cache/tables/inlay-run-dead/lock", "").getParent();
    Path own = write("cache/mine.txt", "");
    write("t.csv", "a\n1\n");
    ask("from '@t.csv'");
    assertThat(Files.getPosixFilePermissions(cache.tables()))
        .isEqualTo(PosixFilePermissions.fromString("rwx------"));
    assertThat(left).doesNotExist();
    assertThat(cache.clear()).hasSize(1);
    assertThat(cache.tables()).isEmptyDirectory();
    assertThat(own).exists();
  }

  @Test
  void anUnusableCacheCostsOnlyANote() throws IOException {
    cache = Cache.at(write("t.csv", "a\n1\n"), 1000);
    assertThat(ask("from '@t.csv'")).isEqualTo("[[1]] parsed []");
  }

  @Test
  void queriesSurviveOthersWideningAndClearing() throws IOException {
    write("t.csv", "a,b,c\n" + "1,2,3\n".repeat(1000));
    List<CompletableFuture<Void>> runs = new ArrayList<>();
    for (String column : List.of("a", "b", "c")) {
      String expected = "[" + 1000 * (column.charAt(0) - 'a' + 1) + "]";
      Runnable asking =
          () -> {
            for (int i = 0; i < 15; i++) {
              try (Workspace own = Workspace.builder().cache(cache).open()) {
                assertThat(
                        rows(
                            own.read(folder.resolve("t.csv"))
                                .groupBy()
                                .aggregate("sum(" + column + ")")))
                    .containsExactly(expected);
              }
              if (i % 4 == 0) {
                cache.clear();
              }
            }
          };
      runs.add(CompletableFuture.runAsync(asking, task -> Thread.ofPlatform().start(task)));
    }
    runs.forEach(CompletableFuture::join);
  }
}
