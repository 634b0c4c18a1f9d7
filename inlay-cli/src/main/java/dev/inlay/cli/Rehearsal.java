package dev.inlay.cli;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.LocalDateTime;
import java.util.List;
import java.util.Random;
import java.util.StringJoiner;
import java.util.stream.Stream;
import java.util.zip.GZIPOutputStream;

/// Runs the commands on made-up data, so that the JVM can record its start-up cache: the classes
/// that a run loads, and profiles that let it compile the hot loops sooner.
public final class Rehearsal {
  private static final int ROWS = 60_000;
  private static final List<String> WORDS =
      List.of(
          "the",
          "of",
          "river",
          "mountain",
          "and,",
          "Zürich",
          "a \"b\"",
          "north",
          "stone",
          "window",
          "lantern",
          "is");

  private final Random random = new Random(1);
  private final Path folder;

  private Rehearsal(Path folder) {
    this.folder = folder;
  }

  public static void main(String[] args) throws IOException {
    Path folder = Files.createDirectory(Path.of(args[0], "rehearsal"));
    new Rehearsal(folder).run();
    try (Stream<Path> files = Files.list(folder)) {
      for (Path file : files.toList()) {
        Files.delete(file);
      }
    }
    Files.delete(folder);
  }

  private void run() throws IOException {
    StringBuilder csv = new StringBuilder("id,at,day,count,price,kind,flag,text\n");
    StringJoiner lines = new StringJoiner("\n");
    for (int row = 0; row < ROWS; row++) {
      csv.append(csvRow(row));
      lines.add(jsonRow(row));
    }
    rehearse("table.csv", csv + "1,,,,,,maybe,\n");
    rehearse("lines.jsonl.gz", lines.toString());
    rehearse("array.json", "[" + lines.toString().replace("\n", ",") + "]");
    rehearse("small.tsv", "Title\n\nname\tshare\nAda\t1,5\nBo\t2,25\n");
  }

  private void rehearse(String name, String text) throws IOException {
    Path input = folder.resolve(name);
    try (OutputStream file = Files.newOutputStream(input);
        OutputStream out = name.endsWith(".gz") ? new GZIPOutputStream(file) : file) {
      out.write(text.getBytes(UTF_8));
    }
    Terminal real = Terminal.ofProcess();
    Terminal terminal = new Terminal(real.in(), real.out(), real.err(), false, true);
    String output = input + ".parquet";
    Main.run(new String[] {"convert", input.toString(), output}, terminal);
    if (text.length() < ROWS) {
      Main.run(
          new String[] {"convert", input.toString(), output, "--overwrite", "--threads", "1"},
          terminal);
      Main.run(new String[] {"schema", input.toString()}, terminal);
      Main.run(new String[] {"count", input.toString()}, terminal);
    }
  }

  private String csvRow(int row) {
    String count = random.nextInt(9) == 0 ? "NA" : Integer.toString(random.nextInt(300));
    String kind = random.nextInt(9) == 0 ? "" : "kind " + random.nextInt(2000);
    String text = random.nextBoolean() ? "plain" : "\"" + text().replace("\"", "\"\"") + "\"";
    return String.join(
            ",",
            Integer.toString(row),
            moment(row).replace('T', ' '),
            moment(row).substring(0, 10),
            count,
            price(),
            kind,
            Boolean.toString(random.nextBoolean()),
            text)
        + "\n";
  }

  private String jsonRow(int row) {
    StringJoiner tags = new StringJoiner(",", "[", "]");
    for (int i = random.nextInt(4); i > 0; i--) {
      tags.add(
          "{\"name\":\"tag" + random.nextInt(2000) + "\", \"n\": \"" + random.nextInt(99) + "\"}");
    }
    String price = random.nextInt(9) == 0 ? "null" : price();
    String rare = random.nextInt(9) == 0 ? ",\"rare\":true" : "";
    return "{\"id\": "
        + row
        + ",\"at\":\""
        + moment(row)
        + "Z\",\"price\":"
        + price
        + rare
        + ",\"tags\":"
        + tags
        + ",\"text\":\""
        + text().replace("\"", "\\\"").replace("ü", row % 2 == 0 ? "ü" : "\\u00fc")
        + "\"}";
  }

  private static String moment(int row) {
    return LocalDateTime.of(2024, 1, 1, 0, 0, 1).plusMinutes(row).toString();
  }

  private String price() {
    return Double.toString(random.nextInt(100_000) / 100.0);
  }

  private String text() {
    StringJoiner text = new StringJoiner(" ");
    for (int i = random.nextInt(20); i >= 0; i--) {
      text.add(WORDS.get(random.nextInt(WORDS.size())));
    }
    return text.toString();
  }
}
