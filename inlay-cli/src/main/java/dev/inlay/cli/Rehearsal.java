package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.Inlay;
import dev.inlay.cli.layouts.Comparison;
import dev.inlay.internal.common.SqlText;
import dev.inlay.internal.io.ScratchFolder;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.Set;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/// Runs the commands on made-up data, so that the JVM can record its start-up cache: the classes
/// that a run loads, and profiles that let it compile the hot loops sooner.
public final class Rehearsal {
  private static final int ROWS = 40_000;
  private static final int ROUNDS = 6;
  private static final List<String> WORDS =
      List.of("the", "of", "river", "Mountain", "north", "stone", "window", "lantern", "is");
  private static final List<String> ODD_WORDS =
      List.of("and,", "Zürich", "東京", "a \"b\"", "end.\n", "May");
  private static final Set<String> BARE_KEYS = Set.of("id", "price", "x", "flag");

  private final Random random = new Random(1);
  private final Path folder;

  private Rehearsal(Path folder) {
    this.folder = folder;
  }

  public static void main(String[] args) throws IOException {
    Path folder = Files.createDirectory(Path.of(args[0], "rehearsal"));
    new Rehearsal(folder).run();
    ScratchFolder.remove(folder);
  }

  private void run() throws IOException {
    StringJoiner csv =
        new StringJoiner("", "id,at,day,us,count,price,x,kind,name,code,flag,rare,text\n", "");
    StringJoiner lines = new StringJoiner("\n");
    for (int row = 0; row < ROWS; row++) {
      Map<String, String> cells = cells(row);
      csv.add(csvRow(cells));
      lines.add(jsonRow(cells));
    }
    Path small = write("small.tsv", "Title\n\nname\tshare\nAda\t1,5\nBo\t2,25\n");
    List<Path> inputs =
        List.of(
            write("table.csv", csv.toString()),
            write("lines.jsonl", lines.toString()),
            write("array.json", "[" + lines.toString().replace("\n", ",\n  ") + "]"),
            write("late.csv.gz", "n,m\n" + "1,2\n".repeat(ROWS) + "x,3\n"));
    // The JVM favours the methods that it compiled fully here, so the hot ones must have time to
    // be.
    for (int round = 0; round < ROUNDS; round++) {
      for (Path input : inputs) {
        inlay(
            "convert",
            input.toString(),
            folder.resolve("out.parquet").toString(),
            "--overwrite",
            "--row-group-size",
            round == 0 ? "200kB" : "8MB");
      }
    }
    inlay("convert", small.toString(), small + ".parquet");
    inlay("schema", small.toString());
    inlay("count", small.toString());
    rehearseQueries(inputs.getFirst(), inputs.get(1));
    rehearseFormats(inputs.getFirst(), inputs.get(1));
    rehearseLooks(inputs.getFirst(), inputs.get(1));
  }

  private void rehearseLooks(Path csv, Path json) {
    for (int round = 0; round < ROUNDS; round++) {
      inlay("profile", (round % 2 == 0 ? json : csv).toString());
    }
    inlay("profile", csv.toString(), "--json", "--html", folder.resolve("out.html").toString());
    inlay("plot", "hist", csv.toString(), "x");
    inlay("plot", "bar", csv.toString(), "kind");
    inlay("plot", "line", csv.toString(), "at", "x");
    Comparison.rehearse(Inlay.read(csv));
    inlay("edit", csv.toString(), "--set", "price=1.5", "--where", "id = 2");
  }

  private void rehearseFormats(Path csv, Path json) {
    String parquet = folder.resolve("out.parquet").toString();
    String dataset = folder.resolve("dataset").toString();
    for (String ending : List.of("arrow", "avro", "db", "xlsx", "fwf")) {
      String file = folder.resolve("out." + ending).toString();
      for (Path input : ending.startsWith("a") ? List.of(json, csv, csv) : List.of(csv)) {
        inlay("convert", input.toString(), file, "--overwrite");
        inlay("convert", file, parquet, "--overwrite");
      }
    }
    inlay(
        "sql", "select max(kind) from " + SqlText.literal(folder.resolve("out.arrow").toString()));
    for (Path input : List.of(json, csv, csv)) {
      inlay("convert", input.toString(), dataset, "--partition-by", "flag", "--overwrite");
    }
    inlay("sql", "select count(*) from " + SqlText.literal(dataset) + " where flag");
    inlay("inspect", parquet, "--verify");
  }

  private void rehearseQueries(Path csv, Path json) {
    String parquet = folder.resolve("out.parquet").toString();
    String text = folder.resolve("out.csv").toString();
    for (int round = 0; round < ROUNDS; round++) {
      inlay("convert", (round == 0 ? json : csv).toString(), parquet, "--overwrite");
      inlay("convert", parquet, text, "--overwrite");
      inlay("count", csv.toString());
    }
    inlay("convert", csv.toString(), parquet, "--overwrite", "--where", "count > 5");
    inlay("head", csv.toString());
    inlay(
        "sql",
        "select kind, sum(count), avg(x) from " + SqlText.literal(csv.toString()) + " group by 1",
        "--no-cache");
    inlay("sql", "from " + SqlText.literal(parquet) + " limit 5", "--to", "csv");
    // The second time reads the cache, which the launcher has pointed into its build folder.
    for (int round = 0; round < 2; round++) {
      inlay("sql", "select max(\"at\") from " + SqlText.literal(json.toString()));
    }
  }

  private Path write(String name, String text) throws IOException {
    Path input = folder.resolve(name);
    try (OutputStream file = Files.newOutputStream(input);
        OutputStream out = name.endsWith(".gz") ? new GZIPOutputStream(file) : file) {
      out.write(text.getBytes(UTF_8));
    }
    return input;
  }

  private static void inlay(String... args) {
    Terminal real = Terminal.ofProcess();
    Main.run(args, new Terminal(real.in(), real.out(), real.err(), "out,err", real.width()));
  }

  /// Has some of everything from the first row on: a branch never taken here is compiled twice
  /// later.
  private Map<String, String> cells(int row) {
    LocalDateTime at = LocalDateTime.of(2024, 1, 1, 0, 0, 1).plusMinutes(random.nextInt(1_000_000));
    Map<String, String> cells = new LinkedHashMap<>();
    cells.put("id", Long.toString(row % 2 == 0 ? row : random.nextLong()));
    cells.put(
        "at",
        at.plusNanos(row % 5 == 0 ? 123_000_000 : 0)
            .toString()
            .replace('T', row % 2 == 0 ? ' ' : 'T'));
    cells.put("day", at.toLocalDate().toString());
    cells.put("us", at.getMonthValue() + "/" + at.getDayOfMonth() + "/" + at.getYear());
    cells.put("count", rarely() ? "NA" : Integer.toString(random.nextInt(-9, 300)));
    cells.put("price", rarely() ? "0" : Double.toString(random.nextInt(100_000) / 100.0));
    cells.put("x", Double.toString(random.nextGaussian()));
    cells.put("kind", rarely() ? "" : "kind " + random.nextInt(2000));
    cells.put("name", pick() + " " + pick() + " " + random.nextInt(20));
    cells.put("code", Long.toHexString(random.nextLong()));
    cells.put("flag", Boolean.toString(random.nextBoolean()));
    cells.put("rare", rarely() ? pick() : "");
    cells.put(
        "text",
        Stream.generate(this::pick)
            .limit(1L + random.nextInt(20))
            .collect(Collectors.joining(" ")));
    return cells;
  }

  private boolean rarely() {
    return random.nextInt(9) == 0;
  }

  private String pick() {
    return random.nextInt(40) == 0
        ? ODD_WORDS.get(random.nextInt(ODD_WORDS.size()))
        : WORDS.get(random.nextInt(WORDS.size()));
  }

  private String csvRow(Map<String, String> cells) {
    StringJoiner row = new StringJoiner(",", "", rarely() ? "\r\n" : "\n");
    for (String cell : cells.values()) {
      boolean quoted =
          (rarely() && !cell.isEmpty())
              || cell.contains(",")
              || cell.contains("\"")
              || cell.contains("\n");
      row.add(quoted ? "\"" + cell.replace("\"", "\"\"") + "\"" : cell);
    }
    return row.toString();
  }

  private String jsonRow(Map<String, String> cells) {
    String gap = random.nextBoolean() ? " " : "";
    StringJoiner row = new StringJoiner("," + gap, "{", "}");
    cells.forEach(
        (key, cell) -> {
          String escaped = cell.replace("\"", "\\\"").replace("\n", "\\n").replace("ü", "\\u00fc");
          boolean bare = BARE_KEYS.contains(key);
          if (!cell.isEmpty()) {
            row.add("\"" + key + "\":" + gap + (bare ? cell : "\"" + escaped + "\""));
          }
        });
    StringJoiner tags = new StringJoiner("," + gap, "[", "]");
    for (int i = random.nextInt(5); i > 0; i--) {
      tags.add(
          "{\"name_of_the_tag\":\"tag"
              + random.nextInt(2000)
              + "\",\"at\":"
              + (rarely() ? "null" : "[" + i + ",2.5]")
              + "}");
    }
    return row.add("\"nested\":{\"tags\":" + (rarely() ? "null" : tags) + "}").toString();
  }
}
