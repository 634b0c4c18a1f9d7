package dev.inlay.internal.typing;

import static dev.inlay.internal.typing.Traits.BARE_DATE;
import static dev.inlay.internal.typing.Traits.BOOL;
import static dev.inlay.internal.typing.Traits.DAY_FIRST;
import static dev.inlay.internal.typing.Traits.EITHER_ORDER;
import static dev.inlay.internal.typing.Traits.MOMENT;
import static dev.inlay.internal.typing.Traits.MONTH_FIRST;
import static dev.inlay.internal.typing.Traits.NANOSECONDS;
import static dev.inlay.internal.typing.Traits.NULL_TOKEN;
import static dev.inlay.internal.typing.Traits.NULL_WORD;
import static dev.inlay.internal.typing.Traits.TEXT;
import static dev.inlay.internal.typing.Traits.TIME;

/// Says what each spelling of a column could be. One per worker.
final class Classifier {

  private final ValueRules rules;
  private final NumberRules numbers = new NumberRules();
  private final IsoMoments isoMoments = new IsoMoments();
  private final MomentText moment = new MomentText();

  /// What [#value] holds after a spelling was classified.
  byte kind;

  long value;

  Classifier(ValueRules rules) {
    this.rules = rules;
  }

  void startColumn(NumberExtent extent) {
    numbers.startColumn(extent);
  }

  /// Returns the traits of a spelling, trying the quick ways first.
  long classify(byte[] text, int start, int end) {
    if (start == end || rules.hasNullTokens()) {
      return classifyAnyForm(text, start, end);
    }
    if (text[start] <= '9' && text[start] > 0) {
      long traits;
      if (end - start >= 10 && text[start + 4] == '-') {
        traits = isoMoments.classify(text, start, end);
        kind = isoMoments.kind;
        value = isoMoments.value;
      } else {
        traits = numbers.classifyPlain(text, start, end);
        kind = numbers.kind;
        value = numbers.value;
      }
      if (traits != 0) {
        return traits;
      }
    }
    kind = Kinds.UNREAD;
    return PlainText.isSurely(text, start, end) ? TEXT : classifyAnyForm(text, start, end);
  }

  long classifyAnyForm(byte[] text, int from, int to) {
    int start = Ascii.skipBlanks(text, from, to);
    int end = Ascii.dropBlanks(text, start, to);
    kind = Kinds.UNREAD;
    if (rules.isNullToken(text, start, end)) {
      kind = Kinds.NULL_TOKEN;
      return NULL_TOKEN;
    }
    if (isNullWord(text, start, end)) {
      kind = Kinds.NULL_WORD;
      return NULL_WORD;
    }
    long traits =
        Ascii.isLetter(text[start]) ? fromLetter(text, start, end) : fromSymbol(text, start, end);
    return traits == 0 ? TEXT : traits;
  }

  private static boolean isNullWord(byte[] text, int start, int end) {
    return switch (end - start) {
      case 0 -> true;
      case 2 -> Ascii.isWord(text, start, end, "na");
      case 3 -> Ascii.isWord(text, start, end, "n/a");
      case 4 ->
          Ascii.isWord(text, start, end, "null")
              || Ascii.isWord(text, start, end, "none")
              || Ascii.isWord(text, start, end, "#n/a");
      default -> false;
    };
  }

  private long fromLetter(byte[] text, int start, int end) {

    boolean isTrue = Ascii.isWord(text, start, end, "true");
    if (isTrue || Ascii.isWord(text, start, end, "false")) {
      kind = Kinds.BOOL;
      value = isTrue ? 1 : 0;
      return BOOL;
    }
    if (NumberText.nonFinite(text, start, end) != 0) {
      return asNumber(text, start, end);
    }
    return asDate(text, start, end);
  }

  private long fromSymbol(byte[] text, int start, int end) {
    if (text[start] < 0 || text[start] > '9') {
      return 0;
    }
    long traits = asNumber(text, start, end);
    if (traits != 0 || !Ascii.isDigit(text[start])) {
      return traits;
    }
    traits = moment.parseTime(text, start, end, false);
    if (traits == TIME) {
      kind = Kinds.TIME_MICROS;
      value = moment.nanoOfDay / 1000;
    }
    return traits != 0 ? traits : asDate(text, start, end);
  }

  private long asNumber(byte[] text, int start, int end) {
    long traits = numbers.classify(text, start, end);
    kind = traits == 0 ? Kinds.UNREAD : numbers.kind;
    value = numbers.value;
    return traits;
  }

  private long asDate(byte[] text, int start, int end) {
    long traits = moment.parseDate(text, start, end);
    if ((traits & MOMENT) != 0
        && (traits & (DAY_FIRST | MONTH_FIRST | EITHER_ORDER | NANOSECONDS)) == 0) {
      long day = moment.epochDay(false);
      boolean bare = (traits & BARE_DATE) != 0;
      kind = bare ? Kinds.DAYS : moment.hasOffset ? Kinds.UTC_MICROS : Kinds.LOCAL_MICROS;
      value =
          bare ? day : (day * 86_400 - moment.offsetSeconds) * 1_000_000 + moment.nanoOfDay / 1000;
    }
    return traits;
  }
}
