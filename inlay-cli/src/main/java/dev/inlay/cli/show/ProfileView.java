package dev.inlay.cli.show;

import dev.inlay.ColumnProfile;
import dev.inlay.ColumnProfile.Flag;
import dev.inlay.ColumnProfile.Spread;
import dev.inlay.Profile;
import dev.inlay.internal.common.Words;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/// Lays a profile out for a terminal. Each column has a line in a table, and below that, wrapped,
/// its figures and whatever the table has no room for.
public final class ProfileView {
  private static final String GAP = "  ";
  private static final String DOT = " · ";
  private static final String HEIGHTS = "▁▂▃▄▅▆▇█";
  private static final int INDENT = 2;
  private static final int LEAST_NAME = 14;
  private static final int WIDEST_NAME = 32;
  private static final int MOST_COMMONEST = 5;

  /// Below this width, a histogram gets half its bins.
  private static final int ROOMY = 110;

  private record Strip(
      String title, Function<Facts, String> cell, boolean isToTheRight, int width) {}

  private final Profile profile;
  private final List<Facts> columns;
  private final Screen screen;
  private final boolean isBrief;
  private final List<Strip> strips = new ArrayList<>();
  private final List<Strip> crowdedOut = new ArrayList<>();
  private final List<String> lines = new ArrayList<>();
  private int nameWidth;

  /// @param isBrief whether each column gets its line alone
  public ProfileView(Profile profile, Screen screen, boolean isBrief) {
    this.profile = profile;
    this.columns = Facts.of(profile);
    this.screen = screen;
    this.isBrief = isBrief;
    addStrip("type", Facts::type, false);
    addStrip("fits", Facts::fits, false);
    addStrip("nulls", Facts::nulls, true);
    addStrip("distinct", Facts::distinct, true);
    addStrip("bytes", Facts::bytes, true);
    addStrip("histogram", this::sparkline, false);
    nameWidth = Math.min(WIDEST_NAME, widest("column", Facts::name));
    for (String title : List.of("fits", "bytes", "histogram", "distinct", "nulls", "type")) {
      if (room() < Math.min(nameWidth, LEAST_NAME) - nameWidth) {
        strips.stream().filter(strip -> strip.title.equals(title)).forEach(crowdedOut::addFirst);
        strips.removeAll(crowdedOut);
      }
    }
    nameWidth += Math.min(0, room());
  }

  private void addStrip(String title, Function<Facts, String> cell, boolean isToTheRight) {
    if (widest("", cell) > 0) {
      strips.add(new Strip(title, cell, isToTheRight, widest(title, cell)));
    }
  }

  private int widest(String title, Function<Facts, String> cell) {
    return Math.max(
        title.length(), columns.stream().map(cell).mapToInt(Screen::widthOf).max().orElse(0));
  }

  /// What the table leaves of the screen's width.
  private int room() {
    return screen.width()
        - nameWidth
        - strips.stream().mapToInt(strip -> GAP.length() + strip.width).sum();
  }

  public String render(String title) {
    String totals =
        Facts.totals(profile).stream()
            .map(fact -> fact.text() + " " + fact.label())
            .collect(Collectors.joining(", "));
    screen
        .wrap(Words.printable(title) + ": " + totals, INDENT)
        .forEach(line -> lines.add(screen.bold(line)));
    lines.add("");
    lines.add(screen.dim(row("column", "column", null)));
    columns.forEach(this::addColumn);
    addFlags();
    List<String> footer = new ArrayList<>();
    if (columns.stream().anyMatch(Facts::hasEstimates)) {
      footer.add(Facts.ESTIMATES);
    }
    if (isBrief) {
      footer.add("--full shows every figure, and --select only some columns.");
    }
    if (!footer.isEmpty()) {
      lines.add("");
      screen.wrap(String.join(" ", footer), 0).forEach(line -> lines.add(screen.dim(line)));
    }
    return String.join("\n", lines);
  }

  /// @param column null for the titles
  private String row(String name, String styledName, @Nullable Facts column) {
    StringBuilder row = new StringBuilder(styledName).append(Screen.gap(name, nameWidth));
    for (Strip strip : strips) {
      String cell = column == null ? strip.title : strip.cell.apply(column);
      String styled =
          column != null && strip.title.equals("histogram") ? screen.accent(cell) : cell;
      String gap = Screen.gap(cell, strip.width);
      row.append(GAP).append(strip.isToTheRight ? gap + styled : styled + gap);
    }
    if (isBrief && room() >= LEAST_NAME) {
      row.append(GAP)
          .append(
              column == null
                  ? "values"
                  : screen.dim(Screen.cut(glimpse(column), room() - GAP.length())));
    }
    return row.toString().stripTrailing();
  }

  private static String glimpse(Facts facts) {
    ColumnProfile column = facts.column();
    if (facts.isCategorical()) {
      return String.join(", ", commonest(facts));
    }
    return column.min() == null || column.max() == null
        ? ""
        : facts.spell(column.min()) + " to " + facts.spell(column.max());
  }

  private void addColumn(Facts facts) {
    String name = facts.name();
    if (isBrief || Screen.widthOf(name) <= nameWidth) {
      name = Screen.shorten(name, nameWidth);
    } else {
      screen.wrap(name, 0).forEach(line -> lines.add(screen.bold(line)));
      name = "";
    }
    lines.add(row(name, screen.bold(name), facts));
    if (isBrief) {
      return;
    }
    List<String> figures = new ArrayList<>();
    for (Strip strip : crowdedOut) {
      if (!strip.cell.apply(facts).isEmpty()) {
        figures.add(strip.title + " " + strip.cell.apply(facts));
      }
    }
    facts.figures().forEach(fact -> figures.add(fact.toString()));
    addDetails(figures);
    List<String> commonest = new ArrayList<>(commonest(facts));
    if (commonest.size() > 1
        || (commonest.size() == 1 && facts.column().commonest().size() > 1)
        || facts.distinct().startsWith("~")) {
      if (!commonest.isEmpty()) {
        commonest.set(0, "commonest " + commonest.getFirst());
      }
      addDetails(commonest);
    }
  }

  private static List<String> commonest(Facts facts) {
    return facts.commonest().stream()
        .limit(MOST_COMMONEST)
        .map(frequent -> facts.spell(frequent.value()) + " (" + facts.share(frequent) + ")")
        .toList();
  }

  private void addDetails(List<String> items) {
    if (!items.isEmpty()) {
      screen.wrap(items, DOT, INDENT, INDENT).forEach(line -> lines.add(screen.dim(line)));
    }
  }

  private String sparkline(Facts facts) {
    Spread spread = facts.column().spread();
    if (facts.isCategorical()) {
      return "top "
          + sparkline(
              facts.commonest().stream().mapToLong(frequent -> frequent.count().value()).toArray());
    }
    if (spread == null) {
      return "";
    }
    int joined = screen.width() < ROOMY && spread.histogram().size() > 10 ? 2 : 1;
    long[] counts = new long[Math.ceilDiv(spread.histogram().size(), joined)];
    for (int bin = 0; bin < spread.histogram().size(); bin++) {
      counts[bin / joined] += spread.histogram().get(bin).count();
    }
    return (spread.isOfLengths() ? "len " : "") + sparkline(counts);
  }

  private static String sparkline(long[] counts) {
    double highest = (double) LongStream.of(counts).max().orElse(0);
    StringBuilder bars = new StringBuilder();
    for (long count : counts) {
      bars.append(
          count == 0
              ? ' '
              : HEIGHTS.charAt((int) Math.ceil(count / highest * HEIGHTS.length()) - 1));
    }
    return bars.toString().stripTrailing();
  }

  /// They come last, where the eye is once a long table has scrolled by. Columns of which the same
  /// is said share a line.
  private void addFlags() {
    Map<Flag.Kind, Map<String, List<String>>> found = new EnumMap<>(Flag.Kind.class);
    for (Facts facts : columns) {
      for (Flag flag : facts.column().flags()) {
        found
            .computeIfAbsent(flag.kind(), _ -> new LinkedHashMap<>())
            .computeIfAbsent(flag.message(), _ -> new ArrayList<>())
            .add(facts.name());
      }
    }
    if (!found.isEmpty()) {
      lines.add("");
      lines.add(screen.bold("Needs a look"));
    }
    found.forEach(
        (kind, byMessage) -> {
          lines.add(screen.warning(Facts.titleOf(kind)));
          byMessage.forEach(
              (message, names) ->
                  lines.addAll(
                      screen.wrap(
                          List.of((String.join(", ", names) + ": " + message).split(" ", -1)),
                          " ",
                          INDENT,
                          2 * INDENT)));
        });
  }
}
