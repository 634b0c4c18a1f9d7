package dev.inlay.internal.profile;

import dev.inlay.ColumnProfile.Count;
import dev.inlay.ColumnProfile.Flag;
import dev.inlay.ColumnProfile.Flag.Kind;
import dev.inlay.ColumnProfile.Spread;
import dev.inlay.ColumnProfile.Value;
import dev.inlay.DataType.Scalar;
import dev.inlay.internal.batch.Types;
import dev.inlay.internal.common.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Decides what of a field needs a look.
record Flags(Field field, @Nullable Count distinct, @Nullable Spread spread) {
  private static final Pattern NAMES_A_KEY =
      Pattern.compile("(?s).*((?i:(^|[^a-z])(uu|gu)?(id|key|code))|[a-z](Id|ID|Key|Code))");

  /// In fewer rows, any column may happen to have no repeats.
  private static final int FEWEST_ROWS_OF_A_KEY = 10;

  private static final int ROWS_BEYOND_CHANCE = 1000;
  private static final int LONGEST_KEY = 100;

  /// @param obstacle what keeps text from having a type
  List<Flag> all(@Nullable String obstacle, @Nullable Outliers outliers, @Nullable Value min) {
    List<Flag> flags = new ArrayList<>();
    if (obstacle != null) {
      flags.add(new Flag(Kind.NEARLY_TYPED, obstacle));
    }
    for (String found :
        outliers == null || field.hasLengths() ? List.<String>of() : outliers.describe()) {
      flags.add(new Flag(Kind.OUTLIERS, found));
    }
    long nans = field.numbers == null ? 0 : field.numbers.nans();
    String emptiness = emptiness(nans);
    if (emptiness != null) {
      return List.of(new Flag(Kind.EMPTY, emptiness));
    }
    if (nans > 0) {
      flags.add(new Flag(Kind.NOT_FINITE, Words.count(nans, "NaN") + ", left out of the figures"));
    }
    if (spread != null
        && (Double.isInfinite(spread.min().number()) || Double.isInfinite(spread.max().number()))) {
      flags.add(new Flag(Kind.NOT_FINITE, "some values are infinite"));
    }
    if (distinct != null
        && distinct.value() == 1
        && min != null
        && field.count() > 1
        && nans == 0) {
      String value = Types.isBytes(field.type) ? Words.quote(min.text()) : min.text();
      flags.add(
          new Flag(
              Kind.CONSTANT,
              (field.count() < field.slots ? "either null or " : "always ") + value));
    }
    if (distinct != null
        && spread != null
        && distinct.value() == field.slots
        && mayBeKey(spread, obstacle != null)) {
      flags.add(
          new Flag(
              Kind.LIKELY_KEY,
              distinct.isEstimate()
                  ? "no nulls, and no repeats in a sample"
                  : "no nulls and no repeats"));
    }
    return List.copyOf(flags);
  }

  private @Nullable String emptiness(long nans) {
    if (field.slots > 0 && field.count() == nans) {
      return nans == 0
          ? "every value is null"
          : nans == field.slots ? "every value is NaN" : "every value is null or NaN";
    }
    return spread != null && spread.isOfLengths() && spread.max().number() == 0
        ? "every value is empty"
        : null;
  }

  /// Measurements seldom repeat either, so there must be more to it.
  private boolean mayBeKey(Spread values, boolean isNearlyTyped) {
    Scale scale = Scale.of(field.type);
    if (field.place.isRepeated()
        || field.slots < 2
        || scale == Scale.REAL
        || field.type == Scalar.BOOL
        || field.type == Scalar.JSON) {
      return false;
    }
    if (NAMES_A_KEY.matcher(field.place.name()).matches()) {
      return true;
    }
    double range = values.max().number() - values.min().number();
    boolean repeatsWereLikely = (double) field.slots * field.slots > 8 * range;
    return field.slots >= FEWEST_ROWS_OF_A_KEY
        && (scale == null
            ? !isNearlyTyped && values.max().number() <= LONGEST_KEY
            : scale != Scale.WHOLE || repeatsWereLikely || field.slots >= ROWS_BEYOND_CHANCE);
  }
}
