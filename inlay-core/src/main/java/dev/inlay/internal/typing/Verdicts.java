package dev.inlay.internal.typing;

import static dev.inlay.internal.typing.Traits.BOOL;
import static dev.inlay.internal.typing.Traits.MOMENT;
import static dev.inlay.internal.typing.Traits.NANOSECONDS;
import static dev.inlay.internal.typing.Traits.NULL_TOKEN;
import static dev.inlay.internal.typing.Traits.NULL_WORD;
import static dev.inlay.internal.typing.Traits.NUMBER;
import static dev.inlay.internal.typing.Traits.OFF_PATTERN;
import static dev.inlay.internal.typing.Traits.TEXT;
import static dev.inlay.internal.typing.Traits.TIME;
import static dev.inlay.internal.typing.Traits.TWO_DIGIT_YEAR;
import static dev.inlay.internal.typing.Traits.VALUES;

import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.text.ColumnPath;

/// Decides the reading of each column of scalars in one table.
final class Verdicts {
  private static final long[] TYPED_FAMILIES = {NUMBER, MOMENT, TIME, BOOL};

  private final ValueRules rules;
  private final NumberVerdicts numbers;
  private final long rows;

  Verdicts(Evidence table, ValueRules rules, boolean decimalCommas) {

    this.rules = rules;
    this.numbers = new NumberVerdicts(rules, decimalCommas);
    this.rows = table.rows();
  }

  /// A column that a schema lists as text says nothing about the numbers beside it.
  static boolean showDecimalCommas(Evidence table) {
    boolean shown = false;
    for (Evidence column : table.fields.values()) {
      boolean listedAsText = column.path.exact() && column.path.forced() == Scalar.STRING;
      shown |= !listedAsText && NumberVerdicts.showsDecimalCommas(column.scalars);
    }
    return shown;
  }

  /// Applies the options. A forced type that still comes out as text has an unclear spelling.
  Verdict decide(ScalarEvidence column, ColumnPath path) {
    DataType forced = path.forcedScalar();
    if (forced != null) {
      return force(column, path, forced);
    }
    return rules.options().text() && !isAllBare(column)
        ? Verdict.text(null, "--text")
        : infer(column, path);
  }

  /// Whether every value, null tokens aside, is a JSON number or bool without quotes.
  private boolean isAllBare(ScalarEvidence column) {
    return column.bare == column.count(VALUES | NULL_WORD | NULL_TOKEN)
        || (column.bare == column.count(VALUES | NULL_WORD) && !rules.hasBareNullToken());
  }

  private Verdict force(ScalarEvidence column, ColumnPath path, DataType forced) {
    if (!(forced instanceof Scalar scalar)) {
      return numbers.decide(column, forced);
    }
    return switch (scalar) {
      case INT8, INT16, INT32, INT64, FLOAT32, DOUBLE -> numbers.decide(column, forced);
      case DATE, TIMESTAMP, TIMESTAMP_NS, TIMESTAMPTZ, TIMESTAMPTZ_NS ->
          MomentVerdicts.decide(column, rules.dateFormat(path), forced);
      case BOOL, TIME, TIME_NS, BINARY -> Verdict.typed(Reading.of(forced));
      case STRING, JSON -> Verdict.text(null, "forced");
    };
  }

  /// Decides by the values alone, whatever `--type` and `--text` say.
  Verdict infer(ScalarEvidence column, ColumnPath path) {
    long families = column.traits() & VALUES;
    DateFormat format = rules.dateFormat(path);
    if (families == 0) {
      return Verdict.text(null, "no values");
    }
    if (format != null && format.hasPattern() && !column.hasAny(OFF_PATTERN)) {
      return MomentVerdicts.byPattern(column, format);
    }
    if (column.hasAny(OFF_PATTERN) && families != MOMENT && rules.hasOwnDateFormat(path)) {
      return MomentVerdicts.unclear(column.first(OFF_PATTERN) + " does not match --date-format");
    }
    if (families == NUMBER) {
      return numbers.decide(column, null);
    }
    if (families == MOMENT) {
      return MomentVerdicts.decide(column, format, null);
    }
    if (families == TIME) {
      return Verdict.typed(Reading.of(column.hasAny(NANOSECONDS) ? Scalar.TIME_NS : Scalar.TIME));
    }
    return families == BOOL ? Verdict.typed(Reading.of(Scalar.BOOL)) : explainText(column);
  }

  private Verdict explainText(ScalarEvidence column) {
    long values = column.count(VALUES);
    if (column.hasAny(TWO_DIGIT_YEAR) && 2 * column.count(TWO_DIGIT_YEAR | MOMENT) > values) {
      return MomentVerdicts.unclear(column.first(TWO_DIGIT_YEAR) + " has a two-digit year");
    }
    for (long family : TYPED_FAMILIES) {
      long others = values - column.count(family);
      if (2 * others <= values) {
        Example first = column.first(VALUES & ~family);
        String more = others == 1 ? "" : ", like " + Words.count(others - 1, "later value");
        return family == NUMBER && first.hasLeadingZero()
            ? Verdict.text(NoteKind.NEARLY_TYPED, first + " is a code with a leading zero" + more)
            : Verdict.text(minorityNote(column, first), first + " is not " + nameOf(family) + more);
      }
    }
    return Verdict.text(
        null, column.hasAny(TEXT) ? column.first(TEXT) + " is text" : "values of several types");
  }

  private NoteKind minorityNote(ScalarEvidence column, Example first) {
    if (column.fromJson || (first.row() > 0 && first.row() < rows - 1)) {
      return NoteKind.NEARLY_TYPED;
    }
    return first.row() == 0 ? NoteKind.ODD_FIRST_ROW : NoteKind.ODD_LAST_ROW;
  }

  private static String nameOf(long family) {
    return family == NUMBER
        ? "a number"
        : family == MOMENT ? "a date" : family == TIME ? "a time" : "a bool";
  }
}
