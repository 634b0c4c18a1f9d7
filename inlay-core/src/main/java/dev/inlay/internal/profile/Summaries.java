package dev.inlay.internal.profile;

import static java.util.Objects.requireNonNull;

import dev.inlay.ColumnProfile;
import dev.inlay.ColumnProfile.Count;
import dev.inlay.ColumnProfile.Frequent;
import dev.inlay.ColumnProfile.Spread;
import dev.inlay.ColumnProfile.Value;
import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import java.math.BigDecimal;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Turns what has been counted of a field into its profile.
final class Summaries {
  private static final Set<NoteKind> NEARLY_TYPED =
      Set.of(
          NoteKind.NEARLY_TYPED,
          NoteKind.ODD_FIRST_ROW,
          NoteKind.ODD_LAST_ROW,
          NoteKind.UNCLEAR_MARKS,
          NoteKind.UNCLEAR_DATES);

  /// What kept each column from being typed, by its dotted name.
  private final Map<String, String> obstacles = new HashMap<>();

  /// The figures that depend on the kind of value.
  private record Figures(
      @Nullable Count distinct,
      @Nullable Value min,
      @Nullable Value max,
      List<Frequent> commonest,
      DataType narrowest) {}

  Summaries(List<Notes.Finding> findings) {
    for (Notes.Finding finding : findings) {
      if (finding.column() != null && NEARLY_TYPED.contains(finding.kind())) {
        obstacles.put(finding.column(), finding.detail());
      }
    }
  }

  ColumnProfile of(Field field) {
    NumberTally numbers = field.numbers;
    Distribution all = numbers == null ? null : numbers.distribution();
    Outliers outliers = all == null ? null : Outliers.of(all);
    Spread spread =
        numbers == null || all == null || outliers == null
            ? null
            : all.spread(field.hasLengths(), numbers.mean(), outliers);
    Figures figures = figuresOf(field, all, spread);
    if (spread != null && field.type instanceof DataType.Decimal decimal) {
      spread =
          ofDecimals(
              spread,
              field.decimals.mean(field.count(), decimal.scale()),
              requireNonNull(figures.min),
              requireNonNull(figures.max));
    }
    long nans = numbers == null ? 0 : numbers.nans();
    Flags flags = new Flags(field, figures.distinct, spread);
    return new ColumnProfile(
        field.place.name(),
        field.type,
        field.place.depth(),
        field.count(),
        field.slots - field.count(),
        nans,
        figures.distinct,
        figures.min,
        figures.max,
        spread,
        figures.commonest,
        bytesOf(field),
        figures.narrowest,
        flags.all(obstacleOf(field), outliers, figures.min));
  }

  private static Figures figuresOf(
      Field field, @Nullable Distribution all, @Nullable Spread spread) {
    TextTally texts = field.texts;
    if (texts != null) {
      Value min = texts.min();
      Value max = texts.max();
      DataType narrowest =
          field.type instanceof DataType.Decimal && min != null && max != null
              ? Narrowing.ofDecimals(new BigDecimal(min.text()), new BigDecimal(max.text()))
              : field.type;
      return new Figures(texts.distinct(), min, max, texts.commonest(), narrowest);
    }
    NumberTally numbers = field.numbers;
    if (numbers == null || field.hasLengths()) {
      return new Figures(null, null, null, List.of(), field.type);
    }
    return all == null || spread == null
        ? new Figures(numbers.distinct(null), null, null, List.of(), field.type)
        : new Figures(
            numbers.distinct(all),
            spread.min(),
            spread.max(),
            all.commonest(),
            numbers.narrowest());
  }

  /// Decimals are spread as doubles, which tell apart those of up to fifteen digits.
  private static Spread ofDecimals(Spread doubles, Value mean, Value min, Value max) {
    boolean areRounded =
        Math.max(new BigDecimal(min.text()).precision(), new BigDecimal(max.text()).precision())
            > 15;
    return new Spread(
        false,
        min,
        max,
        mean,
        doubles.quartiles(),
        doubles.histogram(),
        doubles.isEstimate() || areRounded);
  }

  private static Count bytesOf(Field field) {
    long bytes = 0;
    boolean isEstimate = false;
    for (Field leaf : field.leaves()) {
      bytes += leaf.bytes.value();
      isEstimate |= leaf.bytes.isEstimate();
    }
    return new Count(bytes, isEstimate);
  }

  private @Nullable String obstacleOf(Field field) {
    if (field.type != Scalar.STRING || field.texts == null) {
      return null;
    }
    return field.reason == null
        ? StoredText.review(field.texts.sampled())
        : field.place.name().endsWith("[key]") ? null : obstacles.get(field.place.dotted());
  }
}
