package dev.inlay.cli;

import dev.inlay.Inlay;
import dev.inlay.Inspection;
import dev.inlay.cli.show.Grid;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Units;
import dev.inlay.internal.common.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

final class InspectCommand implements Command {
  private static final int LONGEST_VALUE = 28;

  @Override
  public void declare(Usage usage) {
    usage.describe(
        "inlay inspect [OPTIONS] FILE",
        "Show how a Parquet file is stored: its footer, row groups and column chunks.",
        "inlay inspect books.parquet --pages");
    usage.paths("FILE", "A Parquet file.");
    usage.flag("--pages", "Also show each page.");
    usage.flag("--verify", "Check every page against its checksum.");
    usage.flag("--json", "Print JSON, with exact sizes and whole values.");
  }

  @Override
  public void run(Arguments given, Terminal terminal) {
    if (given.paths().size() != 1 || given.paths().contains("-")) {
      throw Failures.usage("inspect takes one Parquet file.");
    }
    Path file = Path.of(given.paths().getFirst());
    boolean verifies = given.has("--verify");
    Inspection found =
        Inlay.inspect(
            file,
            verifies
                ? Inspection.Depth.CHECKSUMS
                : given.has("--pages") ? Inspection.Depth.PAGES : Inspection.Depth.FOOTER);
    if (given.has("--json")) {
      terminal.printData(InspectionJson.of(found, given.has("--pages"), verifies));
    } else {
      print(found, given.has("--pages"), terminal);
    }
    if (verifies) {
      report(found, file, terminal);
    }
  }

  private static void print(Inspection file, boolean withPages, Terminal terminal) {
    terminal.print(
        Words.count(file.rows(), "row")
            + " in "
            + Words.count(file.rowGroups().size(), "row group")
            + ", "
            + Units.bytes(file.bytes())
            + " with a footer of "
            + Units.bytes(file.footerBytes()));
    terminal.print(
        "format version "
            + file.formatVersion()
            + ", written by "
            + (file.createdBy().isEmpty()
                ? "an unnamed program"
                : Words.printable(file.createdBy())));
    file.metadata()
        .forEach(
            (key, value) ->
                terminal.print("metadata " + Words.printable(key) + ": " + Words.quote(value)));
    Grid columns =
        new Grid("column", "type", ">stored", ">uncompressed", ">share", "codec", "encodings");
    for (Inspection.Leaf column : file.columns()) {
      columns.add(
          column.path(),
          (column.physicalType() + " " + column.logicalType()).strip(),
          Units.bytes(column.storedBytes()),
          Units.bytes(column.uncompressedBytes()),
          Math.round(1000 * column.share()) / 10.0 + "%",
          String.join(",", column.codecs()),
          String.join(",", column.encodings()));
    }
    terminal.print("\n" + columns);
    for (int i = 0; i < file.rowGroups().size(); i++) {
      Inspection.RowGroup group = file.rowGroups().get(i);
      terminal.print(
          "\nrow group "
              + (i + 1)
              + ": "
              + Words.count(group.rows(), "row")
              + ", "
              + Units.bytes(group.storedBytes())
              + "\n"
              + chunksOf(group, withPages));
    }
  }

  private static Grid chunksOf(Inspection.RowGroup group, boolean withPages) {
    Grid grid = new Grid("column", ">stored", ">values", ">nulls", "min", "max", "encodings");
    for (Inspection.ColumnChunk chunk : group.chunks()) {
      add(
          grid,
          chunk.path(),
          chunk.storedBytes(),
          chunk.values(),
          chunk.statistics(),
          String.join(",", chunk.encodings()));
      for (Inspection.Page page : withPages ? chunk.pages() : List.<Inspection.Page>of()) {
        String kind = page.type().toLowerCase(Locale.ROOT).replace('_', ' ');
        add(
            grid,
            "  " + kind + " at " + page.offset(),
            page.storedBytes(),
            page.values(),
            page.statistics(),
            page.encoding());
      }
    }
    return grid;
  }

  private static void add(
      Grid grid,
      String name,
      long bytes,
      long values,
      Inspection.Statistics statistics,
      String encodings) {
    Long nulls = statistics.nulls();
    grid.add(
        name,
        Units.bytes(bytes),
        Words.number(values),
        nulls == null ? "" : Words.number(nulls),
        cut(statistics.min()),
        cut(statistics.max()),
        encodings);
  }

  private static String cut(@Nullable String value) {
    if (value == null || value.isEmpty()) {
      return value == null ? "" : "\"\"";
    }
    return value.codePointCount(0, value.length()) <= LONGEST_VALUE
        ? value
        : value.substring(0, value.offsetByCodePoints(0, LONGEST_VALUE - 1)) + "…";
  }

  private static void report(Inspection found, Path file, Terminal terminal) {
    List<String> damaged = new ArrayList<>();
    for (int i = 0; i < found.rowGroups().size(); i++) {
      for (Inspection.ColumnChunk chunk : found.rowGroups().get(i).chunks()) {
        for (Inspection.Page page : chunk.pages()) {
          if (page.checksum() == Inspection.Checksum.DIFFERS) {
            damaged.add(
                "column "
                    + Words.quote(chunk.path())
                    + " in row group "
                    + (i + 1)
                    + " at byte "
                    + page.offset());
          }
        }
      }
    }
    if (!damaged.isEmpty()) {
      throw Failures.damaged(
          Words.printable(file.toString()),
          "the checksum does not match in "
              + Words.count(damaged.size(), "page")
              + ": "
              + Words.list(damaged, ", "));
    }
    long absent = found.count(Inspection.Checksum.ABSENT);
    terminal.say(
        "Checksums match in "
            + Words.count(found.count(Inspection.Checksum.MATCHES), "page")
            + (absent == 0
                ? "."
                : "; "
                    + Words.count(absent, "page")
                    + " had no checksum, and could not be checked."));
  }
}
