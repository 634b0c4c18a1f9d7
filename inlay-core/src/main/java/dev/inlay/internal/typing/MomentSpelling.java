package dev.inlay.internal.typing;

import java.time.DayOfWeek;
import java.time.LocalDateTime;
import java.time.Month;
import java.util.Iterator;
import java.util.List;
import java.util.Locale;
import java.util.Objects;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// Spells a date or time as another of its column is spelled, by replacing that one's parts.
///
/// @param padsDates whether days and months always have two digits
record MomentSpelling(boolean monthFirst, boolean padsDates, boolean padsHours) {
  private static final String CLOCK =
      "(\\d{1,2}):\\d\\d(:\\d\\d)?(?:([.,])(\\d+))?(?:( ?)([AaPp][Mm]))?("
          + " ?(?:Z|UTC|GMT|([+-]\\d\\d):?(\\d\\d)?))?";
  private static final Pattern PART = Pattern.compile(CLOCK + "|\\d+|[A-Za-z]{3,}");

  static MomentSpelling of(List<String> samples, boolean monthFirst) {
    List<MatchResult> parts =
        samples.stream().flatMap(sample -> PART.matcher(sample).results()).toList();
    return new MomentSpelling(
        monthFirst,
        parts.stream().noneMatch(part -> part.group().length() == 1),
        parts.stream().noneMatch(part -> part.group(1) != null && part.group(1).length() == 1));
  }

  /// @param plain in ISO 8601, with a space before the time
  String like(String model, String plain) {
    String iso = plain.replace("Z", "").replace(' ', 'T');
    if (iso.startsWith("24:")) {
      return plain;
    }
    LocalDateTime given =
        LocalDateTime.parse(
            !iso.contains("-") ? "2000-01-01T" + iso : iso.contains(":") ? iso : iso + "T00:00");
    List<MatchResult> parts = PART.matcher(model).results().toList();
    LocalDateTime moment =
        given.plusMinutes(parts.stream().mapToInt(MomentSpelling::offsetMinutes).sum());
    Iterator<String> numbers = numbersOf(moment, parts).iterator();
    return PART.matcher(model)
        .replaceAll(
            part ->
                part.group(1) != null
                    ? clock(part, moment)
                    : Character.isDigit(part.group().charAt(0))
                        ? numbers.next()
                        : word(part.group(), moment));
  }

  private static int offsetMinutes(MatchResult part) {
    return part.group(8) == null
        ? 0
        : 60 * Integer.parseInt(part.group(8))
            + Integer.parseInt(
                part.group(8).charAt(0) + Objects.requireNonNullElse(part.group(9), "0"));
  }

  /// Returns what takes the place of each number of the model's date.
  private List<String> numbersOf(LocalDateTime moment, List<MatchResult> parts) {
    List<String> given =
        parts.stream().map(MatchResult::group).filter(part -> part.matches("\\d+")).toList();
    String year = digits(moment.getYear(), 4);
    String month = digits(moment.getMonthValue(), padsDates ? 2 : 1);
    String day = digits(moment.getDayOfMonth(), padsDates ? 2 : 1);
    boolean isYearFirst = !given.isEmpty() && given.getFirst().length() == 4;
    String lastYear = !given.isEmpty() && given.getLast().length() == 2 ? year.substring(2) : year;
    return switch (given.size()) {
      case 1 -> List.of(year + month + day);
      case 2 -> isYearFirst ? List.of(year, day) : List.of(day, lastYear);
      case 3 ->
          isYearFirst
              ? List.of(year, month, day)
              : monthFirst ? List.of(month, day, lastYear) : List.of(day, month, lastYear);
      default -> given;
    };
  }

  private static String digits(int value, int least) {
    return "0".repeat(Math.max(0, least - Integer.toString(value).length())) + value;
  }

  private String clock(MatchResult model, LocalDateTime moment) {
    boolean isHalved = model.group(6) != null;
    String nanos = digits(moment.getNano(), 9);
    String fraction =
        nanos.substring(
            0,
            Math.clamp(
                Objects.toString(model.group(4), "").length(),
                nanos.replaceFirst("0+$", "").length(),
                9));
    return digits(isHalved ? (moment.getHour() + 11) % 12 + 1 : moment.getHour(), padsHours ? 2 : 1)
        + ":"
        + digits(moment.getMinute(), 2)
        + (model.group(2) != null || moment.getSecond() > 0 || !fraction.isEmpty()
            ? ":" + digits(moment.getSecond(), 2)
            : "")
        + (fraction.isEmpty() ? "" : Objects.toString(model.group(3), ".") + fraction)
        + (isHalved
            ? model.group(5) + inCaseOf(model.group(6), moment.getHour() < 12 ? "am" : "pm")
            : "")
        + Objects.toString(model.group(7), "");
  }

  /// May alone does not show whether names are cut, and is taken as cut.
  private static String word(String model, LocalDateTime moment) {
    String start = model.substring(0, 3).toUpperCase(Locale.ROOT);
    String name =
        Stream.of(Month.values()).anyMatch(month -> month.name().startsWith(start))
            ? moment.getMonth().name()
            : Stream.of(DayOfWeek.values()).anyMatch(day -> day.name().startsWith(start))
                ? moment.getDayOfWeek().name()
                : model;
    return inCaseOf(
        model, (model.length() == 3 ? name.substring(0, 3) : name).toLowerCase(Locale.ROOT));
  }

  static String inCaseOf(String model, String word) {
    String upper = word.toUpperCase(Locale.ROOT);
    return model.equals(model.toUpperCase(Locale.ROOT))
        ? upper
        : Character.isUpperCase(model.charAt(0)) ? upper.charAt(0) + word.substring(1) : word;
  }
}
