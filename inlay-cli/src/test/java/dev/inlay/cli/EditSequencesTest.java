package dev.inlay.cli;

import static org.assertj.core.api.Assertions.assertThat;

import com.fasterxml.jackson.core.type.TypeReference;
import com.fasterxml.jackson.databind.json.JsonMapper;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDate;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/// Random edits, one after the other, on each format and on a list of rows. DuckDB makes no part of
/// the expected table, and Jackson reads what comes out.
class EditSequencesTest {
  private static final int STEPS = 10;
  private static final List<String> TEXTS =
      List.of(
          "plain",
          "two words",
          "a,b;c",
          "it's",
          "say \"hi\"",
          "é漢😀",
          "back\\slash",
          "=1+1",
          "line\nbreak");

  @TempDir Path folder;

  /// The first row is never edited, so every column keeps a value that shows its type.
  private final List<Map<String, Object>> rows = new ArrayList<>();

  private final Map<String, Function<Random, Object>> columns = new LinkedHashMap<>();
  private int lastId;
  private int lastName;

  @ParameterizedTest
  @CsvSource(
      delimiter = '|',
      textBlock =
          """
          t.csv     |
          t.tsv.gz  |
          t.jsonl   |
          t.json    |
          t.fwf     |
          t.parquet | --row-group-size=7
          t         | --partition-by=part
          t.sqlite  | --key=id
          t.db      |
          t.arrow   |
          t.avro    |
          t.xlsx    |
          """)
  void agreesWithAListOfRows(String name, String writing) throws IOException {
    for (int seed = 0; seed < Integer.getInteger("inlay.seeds", 1); seed++) {
      Random random = new Random(name.hashCode() + seed);
      Path table = Files.createDirectory(folder.resolve("seed" + seed)).resolve(name);
      start(random, name.endsWith("fwf"));
      Run.of(Stream.of("convert", write(rows), table, writing).filter(Objects::nonNull).toArray())
          .succeeded();
      for (int step = 0; step < STEPS; step++) {
        List<Object> edit = new ArrayList<>(List.of("edit", table));
        edit.addAll(editTheList(random));
        Run.of(edit.toArray()).succeeded();
        List<Map<String, Object>> read = read(table);
        if (Files.isDirectory(table)) {
          read.sort(Comparator.comparing(row -> (Integer) row.get("id")));
        }
        assertThat(read).as("seed %d after %s", seed, edit).isEqualTo(rows);
      }
    }
  }

  private void start(Random random, boolean isOneLine) {
    rows.clear();
    columns.clear();
    columns.put("id", _ -> ++lastId);
    columns.put("part", r -> "p" + r.nextInt(4));
    columns.put("text", r -> TEXTS.get(r.nextInt(TEXTS.size() - (isOneLine ? 1 : 0))));
    columns.put("count", r -> r.nextInt(2000) - 1000);
    columns.put("share", r -> r.nextInt(100) + 0.25);
    columns.put("day", r -> LocalDate.of(2020, 1, 1).plusDays(r.nextInt(900)).toString());
    columns.put("flag", Random::nextBoolean);
    lastId = 0;
    for (int row = 0; row < 40; row++) {
      rows.add(newRow(random));
    }
  }

  private Map<String, Object> newRow(Random random) {
    Map<String, Object> row = new LinkedHashMap<>();
    columns.keySet().forEach(column -> row.put(column, valueOf(column, random)));
    return row;
  }

  private Object valueOf(String column, Random random) {
    return !column.equals("id") && !rows.isEmpty() && random.nextInt(5) == 0
        ? null
        : columns.get(column).apply(random);
  }

  /// Returns the options that do the same to a file.
  private List<Object> editTheList(Random random) throws IOException {
    List<String> names = List.copyOf(columns.keySet());
    String free = names.get(2 + random.nextInt(names.size() - 2));
    int every = 1 + random.nextInt(9);
    int from = 2 + random.nextInt(lastId - 1);
    int to = from + random.nextInt(20);
    String where = "--where=id %% %d = 0 and id between %d and %d".formatted(every, from, to);
    Predicate<Map<String, Object>> chosen =
        row -> row.get("id") instanceof Integer id && id % every == 0 && id >= from && id <= to;
    String fresh = "c" + ++lastName;
    return switch (random.nextInt(9)) {
      case 0, 1 -> {
        rows.removeIf(chosen);
        yield List.of("--delete", where);
      }
      case 2 -> {
        List<Map<String, Object>> more =
            Stream.generate(() -> newRow(random)).limit(every).toList();
        rows.addAll(more);
        yield List.of("--append", write(more));
      }
      case 3 -> {
        columns.put(fresh, r -> r.nextInt(50));
        rows.forEach(row -> row.put(fresh, (Integer) row.get("id") * 3));
        yield List.of("--add", fresh + "=id * 3");
      }
      case 4 -> {
        columns.put(fresh, columns.remove(free));
        rows.forEach(row -> row.put(fresh, row.remove(free)));
        yield List.of("--rename", free + "=" + fresh);
      }
      case 5 -> {
        if (names.size() == 3) {
          yield editTheList(random);
        }
        columns.remove(free);
        rows.forEach(row -> row.remove(free));
        yield List.of("--drop", free);
      }
      default -> {
        List<Object> options = new ArrayList<>(List.of(where));
        for (String column : random.nextBoolean() ? List.of(free) : List.of(free, "part")) {
          Object value = valueOf(column, random);
          rows.stream().filter(chosen).forEach(row -> row.put(column, value));
          options.add(
              "--set="
                  + column
                  + "="
                  + (value instanceof String text ? "'" + text.replace("'", "''") + "'" : value));
        }
        yield options;
      }
    };
  }

  private Path write(List<Map<String, Object>> some) throws IOException {
    Path file = Files.createTempFile(folder, "rows", ".json");
    new JsonMapper().writeValue(file.toFile(), some);
    return file;
  }

  private static List<Map<String, Object>> read(Path table) throws IOException {
    return new JsonMapper()
        .readValue(
            Run.of("convert", table, "-", "--to", "json").succeeded().bytes(),
            new TypeReference<>() {});
  }
}
