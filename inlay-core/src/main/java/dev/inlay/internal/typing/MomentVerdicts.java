package dev.inlay.internal.typing;

import static dev.inlay.internal.typing.Traits.BARE_DATE;
import static dev.inlay.internal.typing.Traits.DAY_FIRST;
import static dev.inlay.internal.typing.Traits.EITHER_ORDER;
import static dev.inlay.internal.typing.Traits.FAR_YEAR;
import static dev.inlay.internal.typing.Traits.LOCAL_TIME;
import static dev.inlay.internal.typing.Traits.MONTH_FIRST;
import static dev.inlay.internal.typing.Traits.NANOSECONDS;
import static dev.inlay.internal.typing.Traits.PATTERN_FAR_YEAR;
import static dev.inlay.internal.typing.Traits.PATTERN_NANOSECONDS;
import static dev.inlay.internal.typing.Traits.WITH_OFFSET;

import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.internal.common.NoteKind;
import org.jspecify.annotations.Nullable;

/// Decides the order of day and month, and the type, of a column of dates.
final class MomentVerdicts {
  private MomentVerdicts() {}

  static Verdict byPattern(ScalarEvidence column, DateFormat format) {
    if (column.hasAny(PATTERN_NANOSECONDS) && column.hasAny(PATTERN_FAR_YEAR)) {
      return outOfReach(column, PATTERN_NANOSECONDS, PATTERN_FAR_YEAR);
    }
    Scalar type = typeOf(format.form(), column.hasAny(PATTERN_NANOSECONDS));
    return Verdict.typed(new Reading(type, false, format.monthFirst(), true));
  }

  static Verdict decide(
      ScalarEvidence column, @Nullable DateFormat format, @Nullable DataType forced) {
    if (forced != null && format != null) {
      return Verdict.typed(new Reading(forced, false, format.monthFirst(), format.hasPattern()));
    }
    if (column.hasAny(DAY_FIRST) && column.hasAny(MONTH_FIRST)) {
      return unclear(
          column.first(DAY_FIRST)
              + " is day first, but "
              + column.first(MONTH_FIRST)
              + " is month first");
    }
    if (format != null && column.hasAny(format.monthFirst() ? DAY_FIRST : MONTH_FIRST)) {
      return unclear(
          column.first(DAY_FIRST | MONTH_FIRST)
              + " has day and month the other way round than --date-format");
    }
    boolean monthFirst = column.hasAny(MONTH_FIRST);
    if (column.hasAny(EITHER_ORDER) && !column.hasAny(DAY_FIRST | MONTH_FIRST)) {
      if (format == null) {
        return unclear(column.first(EITHER_ORDER) + " may be day first or month first");
      }
      monthFirst = format.monthFirst();
    }
    if (forced == null && column.hasAny(WITH_OFFSET) && column.hasAny(LOCAL_TIME | BARE_DATE)) {
      return conflict(
          column.first(WITH_OFFSET)
              + " has an offset, but "
              + column.first(LOCAL_TIME | BARE_DATE)
              + " has none");
    }
    if (forced == null && column.hasAny(NANOSECONDS) && column.hasAny(FAR_YEAR)) {
      return outOfReach(column, NANOSECONDS, FAR_YEAR);
    }
    DataType type = forced != null ? forced : typeOf(column.traits(), column.hasAny(NANOSECONDS));
    return Verdict.typed(new Reading(type, false, monthFirst, false));
  }

  private static Scalar typeOf(long forms, boolean nanoseconds) {
    if ((forms & WITH_OFFSET) != 0) {
      return nanoseconds ? Scalar.TIMESTAMPTZ_NS : Scalar.TIMESTAMPTZ;
    }
    if ((forms & LOCAL_TIME) != 0) {
      return nanoseconds ? Scalar.TIMESTAMP_NS : Scalar.TIMESTAMP;
    }
    return Scalar.DATE;
  }

  static Verdict unclear(String reason) {
    return Verdict.text(NoteKind.UNCLEAR_DATES, reason);
  }

  private static Verdict outOfReach(ScalarEvidence column, long nanoseconds, long farYear) {
    return conflict(
        column.first(nanoseconds)
            + " needs nanoseconds, which cannot reach "
            + column.first(farYear));
  }

  private static Verdict conflict(String reason) {
    return Verdict.text(NoteKind.NEARLY_TYPED, reason);
  }
}
