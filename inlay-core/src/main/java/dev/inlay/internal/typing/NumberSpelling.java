package dev.inlay.internal.typing;

import java.util.IntSummaryStatistics;
import java.util.List;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// How a column spells its numbers.
///
/// @param decimals as many are written, with zeros where need be; never fewer than a value has
/// @param groups what stands between thousands, or empty
record NumberSpelling(char mark, int decimals, String groups) {
  private static final Pattern PLAIN = Pattern.compile("(-?)(\\d+)(?:\\.(\\d*?)0*)?");
  private static final Pattern GROUPED = Pattern.compile("[-+]?\\d{1,3}([^\\dEe])\\d{3}(?:\\D.*)?");

  /// Beyond this many, the decimals are all that a double has, and no set number.
  private static final int MOST_SET_DECIMALS = 9;

  static NumberSpelling of(List<String> samples, boolean hasDecimalCommas) {
    char mark = hasDecimalCommas ? ',' : '.';
    IntSummaryStatistics decimals =
        samples.stream()
            .filter(sample -> sample.matches("[^A-Za-z]+"))
            .mapToInt(
                sample -> sample.indexOf(mark) < 0 ? 0 : sample.length() - 1 - sample.indexOf(mark))
            .summaryStatistics();
    boolean areSet =
        decimals.getMin() == decimals.getMax() && decimals.getMax() <= MOST_SET_DECIMALS;
    String groups =
        samples.stream()
            .map(GROUPED::matcher)
            .filter(Matcher::matches)
            .map(match -> match.group(1))
            .filter(sign -> sign.charAt(0) != mark)
            .findFirst()
            .orElse("");
    return new NumberSpelling(
        mark,
        samples.isEmpty() ? -1 : areSet ? decimals.getMin() : Math.min(1, decimals.getMin()),
        samples.stream().anyMatch(sample -> sample.matches("[-+]?\\d{4}.*")) ? "" : groups);
  }

  String spell(String plain) {
    Matcher parts = PLAIN.matcher(plain);
    if (decimals < 0 || !parts.matches()) {
      return plain.replace('.', mark);
    }
    StringBuilder whole = new StringBuilder(parts.group(2));
    for (int at = whole.length() - 3; at > 0; at -= 3) {
      whole.insert(at, groups);
    }
    String fraction = Objects.requireNonNullElse(parts.group(3), "");
    fraction += "0".repeat(Math.max(0, decimals - fraction.length()));
    return parts.group(1) + whole + (fraction.isEmpty() ? "" : mark + fraction);
  }
}
