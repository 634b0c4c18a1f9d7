package dev.inlay.cli;

import dev.inlay.Source;
import dev.inlay.WriteOptions;
import dev.inlay.cli.show.ChartView;
import dev.inlay.cli.show.Picture;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import dev.inlay.query.Chart;
import dev.inlay.query.Plot;
import dev.inlay.query.Table;
import dev.inlay.query.Workspace;
import java.util.List;
import java.util.Locale;

final class PlotCommand implements Command {
  private static final List<String> KINDS = List.of("hist", "bar", "line", "scatter");
  private static final int BINS_ON_A_TERMINAL = 24;

  /// Twice the dots of the widest plot, since a grid of about as many would leave stripes.
  private static final int CELLS_ON_A_TERMINAL = 480;

  @Override
  public void declare(Usage usage) {
    usage.describe(
        "inlay plot [OPTIONS] hist|bar|line|scatter IN COLUMN...",
        "Draw columns in the terminal, or as PNG or SVG.",
        "inlay plot line trips.csv pickup total -o total.png");
    usage.paths(
        "KIND IN COLUMN...",
        "hist IN X, bar IN LABEL [VALUE], line IN X [Y...] or scatter IN X Y. IN is a file, folder"
            + " or quoted glob; - is standard input.");
    usage.value("--where", "SQL", "Only the rows that meet a condition, as in \"year > 2000\".");
    usage.value(
        "--sql", "QUERY", "Draw this result in place of IN; by default, all of its columns.");
    usage.value(
        "--agg", "HOW", "sum, mean, min, max or count. Default: sum for bars, mean for lines.");
    usage.value("--bins", "N", "The bins of a histogram; the most bars or points along an axis.");
    usage.value("--title", "TEXT", "The title, in place of one made from the columns.");
    usage.value(List.of("-o", "--output"), "FILE", "Write a picture that ends in .png or .svg.");
    Results.declareEngine(usage);
    ReadingOptions.declare(usage);
  }

  @Override
  public void run(Arguments given, Terminal terminal) {
    List<String> words = given.paths();
    String kind = words.getFirst().toLowerCase(Locale.ROOT).replace("histogram", "hist");
    if (!KINDS.contains(kind)) {
      throw Failures.usage(
          "plot draws hist, bar, line or scatter; not " + Words.quote(words.getFirst()) + ".");
    }
    if (!given.has("--sql") && words.size() < 3) {
      throw Failures.usage(
          "name the input and the columns, as in: inlay plot hist trips.csv total");
    }
    Picture.Encoding encoding = given.has("--output") ? encodingOf(given) : null;
    ProgressBar progress = new ProgressBar(terminal, false);
    Source source =
        ReadingOptions.source(
            List.of(given.has("--sql") ? "-" : words.get(1)),
            given,
            WriteOptions.defaults(),
            terminal,
            progress);
    try (Document picture =
        encoding == null ? null : new Document(given.text("--output"), source, given, terminal)) {
      Chart chart = chartOf(kind, source, given, terminal, progress);
      String title = given.has("--title") ? given.text("--title") : chart.title();
      String origin =
          (given.has("--sql") ? "the query" : Arguments.titleOf(words.subList(1, 2)))
              + (given.has("--where") ? " where " + given.text("--where") : "");
      String caption =
          Words.printable(
                  Words.count(chart.rows(), "row")
                      + " of "
                      + origin
                      + ". "
                      + String.join(" ", chart.remarks()))
              .strip();
      if (picture != null && encoding != null) {
        picture.publish(Picture.of(chart, Words.printable(title), caption, encoding));
        if (encoding == Picture.Encoding.PNG && Picture.lacksGlyphs(chart, title)) {
          terminal.say(
              "note: no installed font has some of the characters, which show as boxes. An .svg"
                  + " keeps them as text.");
        }
      } else {
        terminal.print(ChartView.render(chart, Words.printable(title), caption, terminal.screen()));
      }
    }
  }

  private static Picture.Encoding encodingOf(Arguments given) {
    for (Picture.Encoding encoding : Picture.Encoding.values()) {
      if (given.text("--output").toUpperCase(Locale.ROOT).endsWith("." + encoding)) {
        return encoding;
      }
    }
    throw given.refusal("--output", "a name that ends in .png or .svg");
  }

  /// The notes come even with an error, since a column that stayed text is a common cause of one.
  private static Chart chartOf(
      String kind, Source source, Arguments given, Terminal terminal, ProgressBar progress) {
    Workspace.Builder builder =
        Workspace.builder()
            .with(ReadingOptions.of(given, WriteOptions.defaults(), progress, List.of()));
    if (!given.has("--sql")) {
      builder.frugal();
    }
    try (Workspace workspace = Results.configure(builder, given, terminal, progress).open()) {
      try (progress) {
        workspace.name("stdin", source);
        Table all =
            given.has("--sql") ? workspace.sql(given.text("--sql")) : workspace.read(source);
        List<String> named =
            given.paths().subList(given.has("--sql") ? 1 : 2, given.paths().size());
        Table table = given.has("--where") ? all.where(given.text("--where")) : all;
        return draw(
            kind,
            plotOf(kind, table, given),
            named.isEmpty() ? ColumnNames.of(table.columns()) : named);
      } finally {
        terminal.notes(workspace.notes());
      }
    }
  }

  private static Plot plotOf(String kind, Table table, Arguments given) {
    Plot plot = table.plot();
    if (given.has("--agg") && !kind.equals("bar") && !kind.equals("line")) {
      throw Failures.usage("--agg is for bar and line.");
    }
    if (given.has("--agg")) {
      plot.aggregate(given.choice("--agg", Plot.Aggregate.values()));
    }
    if (given.has("--bins")) {
      return plot.bins(given.number("--bins"));
    }
    return switch (given.has("--output") ? "" : kind) {
      case "hist" -> plot.atMost(BINS_ON_A_TERMINAL);
      case "scatter" -> plot.atMost(CELLS_ON_A_TERMINAL);
      default -> plot;
    };
  }

  private static Chart draw(String kind, Plot plot, List<String> columns) {
    String first = columns.getFirst();
    return switch (kind + " " + columns.size()) {
      case "hist 1" -> plot.histogram(first);
      case "bar 1" -> plot.bars(first);
      case "bar 2" -> plot.bars(first, columns.getLast());
      case "scatter 2" -> plot.scatter(first, columns.getLast());
      default -> {
        if (!kind.equals("line")) {
          String wanted =
              kind.equals("hist")
                  ? "one column"
                  : kind.equals("bar") ? "one or two columns" : "two columns";
          throw Failures.usage(
              kind
                  + " takes "
                  + wanted
                  + "; not "
                  + Words.quoteAll(columns)
                  + ". Several files go in a folder or a quoted glob.");
        }
        yield plot.lines(first, columns.subList(1, columns.size()).toArray(new String[0]));
      }
    };
  }
}
