package dev.inlay.internal.typing;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.inlay.InlayException;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import java.time.DateTimeException;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.LocalTime;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeFormatterBuilder;
import java.time.format.ResolverStyle;
import java.time.format.SignStyle;
import java.time.format.TextStyle;
import java.time.temporal.ChronoField;
import java.time.temporal.TemporalAccessor;
import java.time.temporal.TemporalQueries;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// A `--date-format`: an order of day and month, or a whole pattern, which implies an order.
final class DateFormat {
  /// As in POSIX, 69 is 1969 and 68 is 2068.
  private static final int FIRST_SHORT_YEAR = 1969;

  private static final Pattern LETTERS = Pattern.compile("'([^']*)'|([a-zA-Z])\\2*");

  private final boolean monthFirst;
  private final String directives;
  private final @Nullable DateTimeFormatter pattern;

  DateFormat(String format) {
    String order = format.toLowerCase(Locale.ROOT);
    if (order.equals("dmy") || order.equals("mdy")) {
      monthFirst = order.equals("mdy");
      directives = "";
      pattern = null;
      return;
    }
    directives =
        (format.contains("%") ? format : fromLetters(format))
            .replace("%-", "%")
            .replace("%F", "%Y-%m-%d")
            .replace("%T", "%H:%M:%S")
            .replace("%e", "%d");
    if (!(has("Yy") && has("mbB") && has("d")) || (has("I") && !has("p"))) {
      throw invalid(format);
    }
    monthFirst = directives.indexOf("%m") < directives.indexOf("%d");
    pattern = build(format);
  }

  private static InlayException invalid(String format) {
    return Failures.usage(
        "--date-format "
            + Words.quote(format)
            + " is not understood. Give dmy, mdy, or a pattern with a year, a month and a day, such"
            + " as %d/%m/%y or dd/MM/yyyy HH:mm.");
  }

  private boolean has(String anyOfLetters) {
    return anyOfLetters.chars().anyMatch(letter -> directives.contains("%" + (char) letter));
  }

  /// Respells `dd/MM/yyyy HH:mm`. As in spreadsheets, `mm` is the month until an hour has come.
  private static String fromLetters(String format) {
    return LETTERS
        .matcher(format)
        .replaceAll(
            run -> {
              if (run.group(1) != null) {
                return Matcher.quoteReplacement(run.group(1));
              }
              int length = run.group().length();
              boolean afterHour =
                  format.substring(0, run.start()).toLowerCase(Locale.ROOT).contains("h");
              return switch (run.group().charAt(0)) {
                case 'y', 'Y', 'u' -> length == 2 ? "%y" : "%Y";
                case 'M', 'm' -> length > 3 ? "%B" : length == 3 ? "%b" : afterHour ? "%M" : "%m";
                case 'd', 'D' -> "%d";
                case 'E' -> length > 3 ? "%A" : "%a";
                case 'H' -> "%H";
                case 'h' -> format.contains("a") ? "%I" : "%H";
                case 's' -> "%S";
                case 'S' -> "%f";
                case 'a' -> "%p";
                case 'X', 'x', 'Z' -> "%z";
                case 'T' -> "T";
                default -> throw invalid(format);
              };
            });
  }

  private DateTimeFormatter build(String format) {
    DateTimeFormatterBuilder builder = new DateTimeFormatterBuilder().parseCaseInsensitive();
    boolean packed = Pattern.compile("%[YymdHIMS]%[YymdHIMS]").matcher(directives).find();
    int at = 0;
    while (at < directives.length()) {
      char next = directives.charAt(at++);
      if (next != '%' || at == directives.length()) {
        builder.appendLiteral(next);
        continue;
      }
      switch (directives.charAt(at++)) {
        case 'Y' -> builder.appendValue(ChronoField.YEAR, 4);
        case 'y' -> builder.appendValueReduced(ChronoField.YEAR, 2, 2, FIRST_SHORT_YEAR);
        case 'm' -> appendNumber(builder, ChronoField.MONTH_OF_YEAR, packed);
        case 'd' -> appendNumber(builder, ChronoField.DAY_OF_MONTH, packed);
        case 'H' -> appendNumber(builder, ChronoField.HOUR_OF_DAY, packed);
        case 'I' -> appendNumber(builder, ChronoField.CLOCK_HOUR_OF_AMPM, packed);
        case 'M' -> builder.appendValue(ChronoField.MINUTE_OF_HOUR, 2);
        case 'S' -> builder.appendValue(ChronoField.SECOND_OF_MINUTE, 2);
        case 'f' -> builder.appendFraction(ChronoField.NANO_OF_SECOND, 1, 9, false);
        case 'b' -> builder.appendText(ChronoField.MONTH_OF_YEAR, TextStyle.SHORT);
        case 'B' -> builder.appendText(ChronoField.MONTH_OF_YEAR, TextStyle.FULL);
        case 'a' -> builder.appendText(ChronoField.DAY_OF_WEEK, TextStyle.SHORT);
        case 'A' -> builder.appendText(ChronoField.DAY_OF_WEEK, TextStyle.FULL);
        case 'p' -> builder.appendText(ChronoField.AMPM_OF_DAY);
        case 'z' -> builder.appendPattern("[XXX][XX][X]");
        default -> throw invalid(format);
      }
    }
    return builder.toFormatter(Locale.US).withResolverStyle(ResolverStyle.STRICT);
  }

  /// Without separators only the width says where a number ends.
  private static void appendNumber(
      DateTimeFormatterBuilder builder, ChronoField field, boolean packed) {
    builder.appendValue(field, packed ? 2 : 1, 2, SignStyle.NOT_NEGATIVE);
  }

  boolean monthFirst() {
    return monthFirst;
  }

  boolean hasPattern() {
    return pattern != null;
  }

  /// Whether values of the pattern are dates, local times or times with an offset.
  long form() {
    return has("z") ? Traits.WITH_OFFSET : has("HI") ? Traits.LOCAL_TIME : Traits.BARE_DATE;
  }

  /// Returns the moment that matches the pattern, in UTC if it has an offset, or null.
  @Nullable LocalDateTime parse(byte[] text, int start, int end) {
    try {
      TemporalAccessor parsed =
          requireNonNull(pattern).parse(new String(text, start, end - start, UTF_8));
      LocalTime time = parsed.query(TemporalQueries.localTime());
      LocalDateTime moment =
          LocalDate.from(parsed).atTime(time == null ? LocalTime.MIDNIGHT : time);
      return has("z") ? moment.minusSeconds(ZoneOffset.from(parsed).getTotalSeconds()) : moment;
    } catch (DateTimeException _) {
      return null;
    }
  }
}
