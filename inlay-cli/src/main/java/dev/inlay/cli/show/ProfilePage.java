package dev.inlay.cli.show;

import static java.util.Objects.requireNonNull;

import dev.inlay.ColumnProfile;
import dev.inlay.ColumnProfile.Bin;
import dev.inlay.ColumnProfile.Flag;
import dev.inlay.ColumnProfile.Frequent;
import dev.inlay.ColumnProfile.Spread;
import dev.inlay.Inlay;
import dev.inlay.Note;
import dev.inlay.Profile;
import dev.inlay.internal.batch.Types;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.profile.Scale;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// A profile as one HTML page that needs nothing else. The records are what its template reads.
public final class ProfilePage {
  private static final int COMMONEST_BESIDE_A_HISTOGRAM = 3;

  record Content(
      String title,
      String version,
      List<Facts.Fact> totals,
      boolean hasEstimates,
      List<Group> groups,
      List<Card> cards,
      List<Facts> header,
      List<List<Cell>> rows,
      List<Note> notes) {
    boolean hasGroups() {
      return !groups.isEmpty();
    }

    boolean hasRows() {
      return !rows.isEmpty();
    }

    boolean hasNotes() {
      return !notes.isEmpty();
    }
  }

  record Group(String kind, int count) {}

  record Card(
      Facts facts,
      String filled,
      List<Badge> badges,
      @Nullable Histogram histogram,
      List<Share> commonest) {
    boolean hasCommonest() {
      return !commonest.isEmpty();
    }
  }

  record Badge(String kind, String message, boolean isWarning) {}

  record Histogram(String caption, String from, String to, List<Bar> bars) {}

  record Bar(String height, String tip, boolean isEmpty) {}

  record Share(String value, String count, String share, String width) {}

  record Cell(String text, boolean isNull, boolean isNumber) {}

  private ProfilePage() {}

  public static String of(Profile profile, String title) {
    List<Facts> columns = Facts.of(profile);
    List<Facts> top = columns.stream().filter(facts -> facts.column().depth() == 0).toList();
    List<Group> groups = new ArrayList<>();
    for (Flag.Kind kind : Flag.Kind.values()) {
      long count =
          profile.columns().stream()
              .filter(column -> column.flags().stream().anyMatch(flag -> flag.kind() == kind))
              .count();
      if (count > 0) {
        groups.add(new Group(Facts.titleOf(kind), (int) count));
      }
    }
    return Page.of(
        "profile",
        new Content(
            Words.printable(title),
            Inlay.version(),
            Facts.totals(profile),
            columns.stream().anyMatch(Facts::hasEstimates),
            groups,
            columns.stream().map(ProfilePage::cardOf).toList(),
            top,
            profile.firstRows().stream().map(row -> cellsOf(row, top)).toList(),
            profile.notes()));
  }

  private static List<Cell> cellsOf(List<@Nullable String> row, List<Facts> columns) {
    List<Cell> cells = new ArrayList<>();
    for (String text : row) {
      cells.add(
          new Cell(
              text == null ? "null" : Words.printable(text),
              text == null,
              Types.isNumber(columns.get(cells.size()).column().type())));
    }
    return cells;
  }

  private static Card cardOf(Facts facts) {
    ColumnProfile column = facts.column();
    Spread spread = column.spread();
    List<Frequent> commonest =
        facts.commonest().stream()
            .limit(facts.isCategorical() ? Long.MAX_VALUE : COMMONEST_BESIDE_A_HISTOGRAM)
            .toList();
    return new Card(
        facts,
        Page.percent((double) column.count(), (double) (column.count() + column.nulls())),
        column.flags().stream()
            .map(
                flag ->
                    new Badge(
                        Facts.titleOf(flag.kind()),
                        flag.message(),
                        flag.kind() != Flag.Kind.LIKELY_KEY))
            .toList(),
        spread == null || facts.isCategorical() || spread.histogram().isEmpty()
            ? null
            : histogramOf(column, spread),
        commonest.stream()
            .map(
                frequent ->
                    new Share(
                        facts.spell(frequent.value()),
                        Facts.spell(frequent.count()),
                        facts.share(frequent),
                        Page.percent((double) frequent.count().value(), (double) column.count())))
            .toList());
  }

  private static Histogram histogramOf(ColumnProfile column, Spread spread) {
    List<Bin> bins = spread.histogram();
    Scale scale = spread.isOfLengths() ? Scale.WHOLE : requireNonNull(Scale.of(column.type()));
    double highest = (double) bins.stream().mapToLong(Bin::count).max().orElse(0);
    List<Bar> bars = new ArrayList<>();
    for (Bin bin : bins) {
      String count = Facts.spell(new ColumnProfile.Count(bin.count(), spread.isEstimate()));
      bars.add(
          new Bar(
              Page.percent((double) bin.count(), highest),
              scale.spellBin(bin.from().number(), bin.to().number()) + ": " + count,
              bin.count() == 0));
    }
    Bin last = bins.getLast();
    String end =
        scale.lastBefore(last.to().number()) == last.from().number()
            ? last.from().text()
            : last.to().text();
    boolean hasOutliers =
        column.flags().stream().anyMatch(flag -> flag.kind() == Flag.Kind.OUTLIERS);
    String caption =
        spread.isOfLengths()
            ? (Types.isBytes(column.type()) ? "length" : "items")
            : hasOutliers ? "without outliers" : "";
    return new Histogram(
        Stream.of(caption, spread.isEstimate() ? "estimated" : "")
            .filter(part -> !part.isEmpty())
            .collect(Collectors.joining(", ")),
        bins.getFirst().from().text(),
        end,
        bars);
  }
}
