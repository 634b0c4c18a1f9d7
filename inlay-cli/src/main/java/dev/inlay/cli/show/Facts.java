package dev.inlay.cli.show;

import static java.util.Objects.requireNonNull;

import dev.inlay.ColumnProfile;
import dev.inlay.ColumnProfile.Count;
import dev.inlay.ColumnProfile.Flag;
import dev.inlay.ColumnProfile.Frequent;
import dev.inlay.ColumnProfile.Spread;
import dev.inlay.ColumnProfile.Value;
import dev.inlay.DataType.Scalar;
import dev.inlay.Profile;
import dev.inlay.internal.batch.Types;
import dev.inlay.internal.common.TypeNames;
import dev.inlay.internal.common.Units;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.profile.Scale;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;

/// A column's profile in words, the same for a terminal and a page.
record Facts(ColumnProfile column) {
  static final String ESTIMATES = "~ marks an estimate.";

  record Fact(String label, String text) {
    @Override
    public String toString() {
      return label + " " + text;
    }
  }

  static List<Facts> of(Profile profile) {
    return profile.columns().stream().map(Facts::new).toList();
  }

  /// Returns the rows, the columns and the size of a table.
  static List<Fact> totals(Profile profile) {
    List<ColumnProfile> top =
        profile.columns().stream().filter(column -> column.depth() == 0).toList();
    String bytes = Units.bytes(top.stream().mapToLong(column -> column.bytes().value()).sum());
    return List.of(
        new Fact(profile.rows() == 1 ? "row" : "rows", Words.number(profile.rows())),
        new Fact(top.size() == 1 ? "column" : "columns", Words.number(top.size())),
        new Fact(
            "as Parquet",
            about(top.stream().anyMatch(column -> column.bytes().isEstimate())) + bytes));
  }

  static String titleOf(Flag.Kind kind) {
    return kind.name().toLowerCase(Locale.ROOT).replace('_', ' ');
  }

  static String about(boolean isEstimate) {
    return isEstimate ? "~" : "";
  }

  /// An estimate keeps three digits.
  static String spell(Count count) {
    return count.isEstimate()
        ? "~"
            + Words.number(
                BigDecimal.valueOf(count.value())
                    .round(new MathContext(3, RoundingMode.DOWN))
                    .longValue())
        : Words.number(count.value());
  }

  String name() {
    return Words.printable(column.name());
  }

  String type() {
    return TypeNames.outline(column.type());
  }

  /// Empty where the type is the narrowest already.
  String fits() {
    return column.narrowest().equals(column.type()) ? "" : column.narrowest().toString();
  }

  String nulls() {
    return column.nulls() == 0
        ? "0"
        : Words.number(column.nulls())
            + " ("
            + Numerals.share(column.nulls(), column.nulls() + column.count())
            + ")";
  }

  String distinct() {
    return column.distinct() == null ? "" : spell(column.distinct());
  }

  String bytes() {
    return about(column.bytes().isEstimate()) + Units.bytes(column.bytes().value());
  }

  boolean hasEstimates() {
    return column.bytes().isEstimate()
        || distinct().startsWith("~")
        || (column.spread() != null && column.spread().isEstimate());
  }

  /// Whether its commonest values show more of it than a histogram would.
  boolean isCategorical() {
    long covered =
        column.commonest().stream().mapToLong(frequent -> frequent.count().value()).sum();
    return (Types.isBytes(column.type()) || column.type() == Scalar.BOOL)
        && !commonest().isEmpty()
        && 2 * covered >= column.count();
  }

  /// Leaves out values that come once, unless they are the rest of a few.
  List<Frequent> commonest() {
    List<Frequent> all = column.commonest();
    boolean isWhole =
        column.distinct() != null
            && column.distinct().value() == all.size()
            && all.size() < column.count() - column.nans();
    return all.stream().filter(frequent -> isWhole || frequent.count().value() > 1).toList();
  }

  String share(Frequent frequent) {
    return about(frequent.count().isEstimate())
        + Numerals.share(frequent.count().value(), column.count());
  }

  String spell(Value value) {
    return Types.isBytes(column.type()) && column.type() != Scalar.BINARY
        ? Words.quote(value.text())
        : Screen.cut(value.text(), 60);
  }

  /// Returns the extremes, the quartiles and the mean, as far as there are any.
  List<Fact> figures() {
    Spread spread = column.spread();
    Value min = column.min();
    Value max = column.max();
    List<Fact> facts = new ArrayList<>();
    if (min != null
        && max != null
        && min.equals(max)
        && column.distinct() != null
        && column.distinct().value() == 1) {
      return List.of(new Fact("value", spell(min)));
    }
    if (min != null && max != null && column.type() != Scalar.BOOL) {
      facts.addAll(List.of(new Fact("min", spell(min)), new Fact("max", spell(max))));
    }
    if (spread == null) {
      return facts;
    }
    if (spread.isOfLengths()) {
      String range =
          spread.min().equals(spread.max())
              ? ""
              : " to "
                  + spread.max().text()
                  + ", median "
                  + quartile(spread, 1)
                  + ", mean "
                  + Scale.REAL.spell(
                      Math.round(10 * requireNonNull(spread.mean()).number()) / 10.0);
      facts.add(
          new Fact(Types.isBytes(column.type()) ? "length" : "items", spread.min().text() + range));
    } else if (column.type() != Scalar.BOOL) {
      facts.addAll(
          1,
          List.of(
              new Fact("25%", quartile(spread, 0)),
              new Fact("median", quartile(spread, 1)),
              new Fact("75%", quartile(spread, 2))));
      if (spread.mean() != null) {
        facts.add(new Fact("mean", brief(spread.mean())));
      }
    }
    return facts;
  }

  private String quartile(Spread spread, int index) {
    return about(spread.isEstimate()) + brief(spread.quartiles().get(index));
  }

  /// Leaves out digits that are small beside the range of the values.
  private String brief(Value figure) {
    Spread spread = requireNonNull(column.spread());
    double range = spread.max().number() - spread.min().number();
    Scale scale = Scale.of(column.type());
    if (scale != null && !scale.isNumeric()) {
      return range > 60 ? figure.text().replaceFirst("\\.\\d+", "") : figure.text();
    }
    if (!Double.isFinite(figure.number()) || Math.abs(figure.number()) > 100 * range) {
      return figure.text();
    }
    return Numerals.rounded(figure.number());
  }
}
