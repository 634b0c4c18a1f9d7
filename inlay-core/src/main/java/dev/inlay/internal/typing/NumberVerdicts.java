package dev.inlay.internal.typing;

import static dev.inlay.internal.typing.Traits.CODE_EXPONENT;
import static dev.inlay.internal.typing.Traits.COMMA_FRACTION;
import static dev.inlay.internal.typing.Traits.COMMA_GROUPS;
import static dev.inlay.internal.typing.Traits.COMMA_OR_GROUP;
import static dev.inlay.internal.typing.Traits.EXPONENT;
import static dev.inlay.internal.typing.Traits.INEXACT;
import static dev.inlay.internal.typing.Traits.INTEGER;
import static dev.inlay.internal.typing.Traits.MANY_DIGITS;
import static dev.inlay.internal.typing.Traits.NEGATIVE;
import static dev.inlay.internal.typing.Traits.NON_FINITE;
import static dev.inlay.internal.typing.Traits.NOT_ADDRESS;
import static dev.inlay.internal.typing.Traits.NUMBER;
import static dev.inlay.internal.typing.Traits.ONE_DECIMAL;
import static dev.inlay.internal.typing.Traits.OTHER_GROUPS;
import static dev.inlay.internal.typing.Traits.PAST_DOUBLE;
import static dev.inlay.internal.typing.Traits.PAST_INT64;
import static dev.inlay.internal.typing.Traits.PLUS_INTEGER;
import static dev.inlay.internal.typing.Traits.POINT_FRACTION;
import static dev.inlay.internal.typing.Traits.POINT_OR_GROUP;
import static dev.inlay.internal.typing.Traits.SHORT_FIRST_GROUP;
import static dev.inlay.internal.typing.Traits.TENS_DECIMAL;
import static dev.inlay.internal.typing.Traits.VALUES;

import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.internal.batch.Types;
import dev.inlay.internal.common.NoteKind;
import org.jspecify.annotations.Nullable;

/// Decides the decimal mark and the type of a column of numbers.
///
/// @param tableHasDecimalCommas whether some column of the table can only be read with them
record NumberVerdicts(ValueRules rules, boolean tableHasDecimalCommas) {
  private static final long POINT_ONLY = POINT_FRACTION | COMMA_GROUPS;
  private static final long COMMA_ONLY = COMMA_FRACTION | OTHER_GROUPS;
  private static final long LOCAL_FORMS = COMMA_ONLY | COMMA_GROUPS | COMMA_OR_GROUP;
  private static final long EXPONENTS = EXPONENT | CODE_EXPONENT;

  static boolean showsDecimalCommas(ScalarEvidence column) {
    return (column.traits() & VALUES) == NUMBER
        && column.hasAny(COMMA_FRACTION)
        && !column.hasAny(POINT_ONLY)
        && mayHaveDecimalCommas(column);
  }

  static boolean mayHaveDecimalCommas(ScalarEvidence column) {
    return !column.fromJson && !column.fromCommaSeparated;
  }

  Verdict decide(ScalarEvidence column, @Nullable DataType forced) {
    Verdict mark = decideMark(column, forced != null);
    if (mark.reading().isText()) {
      return mark;
    }
    boolean comma = mark.reading().decimalComma();
    Verdict type = forced != null ? Verdict.typed(Reading.of(forced)) : decideType(column, comma);
    if (type.reading().isText()) {
      return type;
    }
    Reading reading = new Reading(type.reading().type(), comma, false, false);
    if (column.hasAny(LOCAL_FORMS) && rules.options().decimalMark() == null) {
      return new Verdict(reading, NoteKind.DECIMAL_MARKS, column.first(LOCAL_FORMS).toString());
    }
    if (forced == null && reading.type() == Scalar.DOUBLE && mayHoldVersions(column)) {
      return new Verdict(reading, NoteKind.VERSIONS, column.first(TENS_DECIMAL).toString());
    }
    return Verdict.typed(reading);
  }

  private static boolean mayHoldVersions(ScalarEvidence column) {
    return column.hasAny(ONE_DECIMAL) && column.hasAny(TENS_DECIMAL) && !column.hasAny(NEGATIVE);
  }

  private Verdict decideMark(ScalarEvidence column, boolean forced) {
    boolean onlyPoint = column.hasAny(POINT_ONLY) || column.hasBareFraction;
    boolean onlyComma = column.hasAny(COMMA_ONLY);
    if (onlyPoint && onlyComma) {
      return unclear(
          column.first(COMMA_ONLY) + " does not go with the decimal points of other values");
    }
    if (rules.decimalMarkIs(',')) {
      boolean needsMark =
          column.hasAny(LOCAL_FORMS) || (column.hasAny(POINT_OR_GROUP) && !column.hasBareFraction);
      return needsMark && onlyPoint
          ? unclear(column.first(LOCAL_FORMS | POINT_OR_GROUP) + " stands beside decimal points")
          : withMark(needsMark);
    }

    if (rules.decimalMarkIs('.')) {
      return onlyComma
          ? unclear(column.first(COMMA_ONLY) + " has no decimal point")
          : withMark(false);
    }
    if (!column.hasAny(LOCAL_FORMS)) {
      boolean mayBeGroups = tableHasDecimalCommas && !onlyPoint && column.hasAny(POINT_OR_GROUP);
      return mayBeGroups ? eitherWay(column.first(POINT_OR_GROUP)) : withMark(false);
    }
    return onlyComma
        ? decideCommaForms(column, forced)
        : decideCommaGroups(column, onlyPoint, forced);
  }

  private Verdict decideCommaForms(ScalarEvidence column, boolean forced) {
    Example first = column.first(COMMA_ONLY);
    if (!column.hasAny(COMMA_FRACTION | NOT_ADDRESS)) {
      return Verdict.text(null, first + " may be an address");
    }
    if (!mayHaveDecimalCommas(column)) {
      return unclear(first + " may be a list or a code");
    }
    return forced || column.hasAny(COMMA_FRACTION) || tableHasDecimalCommas
        ? withMark(true)
        : unclear(first + " has groups, but no value has a decimal comma");
  }

  private Verdict decideCommaGroups(ScalarEvidence column, boolean onlyPoint, boolean forced) {
    Example first = column.first(LOCAL_FORMS);
    if (!onlyPoint || (tableHasDecimalCommas && !column.hasAny(COMMA_GROUPS))) {
      return eitherWay(first);
    }
    boolean unlikeList = column.hasAny(POINT_FRACTION | POINT_OR_GROUP | SHORT_FIRST_GROUP);
    return forced || (unlikeList && !column.fromJson)
        ? withMark(false)
        : unclear(first + " may be a list or a grouped number");
  }

  private static Verdict withMark(boolean comma) {
    return Verdict.typed(new Reading(Scalar.DOUBLE, comma, false, false));
  }

  private static Verdict eitherWay(Example example) {
    return unclear(example + " may be thousands or a fraction");
  }

  private static Verdict unclear(String reason) {
    return Verdict.text(NoteKind.UNCLEAR_MARKS, reason);
  }

  private Verdict decideType(ScalarEvidence column, boolean comma) {
    long fractions = comma ? COMMA_FRACTION | COMMA_OR_GROUP : POINT_FRACTION | POINT_OR_GROUP;
    boolean hasReals = column.hasAny(fractions | EXPONENT | NON_FINITE) || column.hasBareFraction;
    if (!hasReals && column.hasAny(CODE_EXPONENT)) {
      return code(column, CODE_EXPONENT);
    }
    if (!hasReals && column.hasAny(PLUS_INTEGER) && !column.hasAny(NEGATIVE)) {
      return code(column, PLUS_INTEGER);
    }
    if (column.hasAny(EXPONENTS | NON_FINITE)) {
      return column.hasAny(PAST_DOUBLE | INEXACT)
          ? tooLong(
              column.first(PAST_DOUBLE | INEXACT)
                  + " has more digits than a double, and others are no decimals")
          : Verdict.typed(Reading.of(Scalar.DOUBLE));
    }
    if (column.hasAny(hasReals ? PAST_DOUBLE | MANY_DIGITS : PAST_INT64)) {
      return decimal(column, comma);
    }
    return Verdict.typed(Reading.of(hasReals ? Scalar.DOUBLE : integerType(column.extent)));
  }

  /// A column of nothing but codes needs no note; one that also has plain integers does.
  private static Verdict code(ScalarEvidence column, long form) {
    return Verdict.text(
        column.hasAny(INTEGER) ? NoteKind.NEARLY_TYPED : null,
        column.first(form) + " looks like a code");
  }

  private static Verdict tooLong(String reason) {
    return Verdict.text(NoteKind.NEARLY_TYPED, reason);
  }

  private static Verdict decimal(ScalarEvidence column, boolean comma) {
    int scale = Math.max(column.extent.scale, comma && column.hasAny(COMMA_OR_GROUP) ? 3 : 0);
    if (column.extent.integerDigits + scale > DataType.Decimal.MAX_PRECISION) {
      return tooLong(
          "with " + column.first(PAST_DOUBLE | MANY_DIGITS) + " the column needs over 38 digits");
    }
    return Verdict.typed(Reading.of(new DataType.Decimal(DataType.Decimal.MAX_PRECISION, scale)));
  }

  private Scalar integerType(NumberExtent extent) {
    return rules.options().narrow() ? Types.narrowestInteger(extent.min, extent.max) : Scalar.INT64;
  }
}
