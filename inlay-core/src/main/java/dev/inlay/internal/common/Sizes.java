package dev.inlay.internal.common;

import java.util.Locale;
import java.util.Objects;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// Reads sizes as people write them.
public final class Sizes {
  private Sizes() {}

  /// Reads `64MB`, `1.5g` or `2 GiB`.
  ///
  /// @param option what to name in an error
  public static long parse(String option, String text) {
    Matcher parts =
        Pattern.compile("(?i)(\\d{1,12}(?:\\.\\d+)?) *(?:([kmgt])(i?)b?|b)")
            .matcher(text.strip().replace("_", "").replace(",", ""));
    if (!parts.matches()) {
      throw Failures.usage(
          option
              + " takes a size with its unit, as in 64MB or 2GB; not "
              + Words.quote(text)
              + ".");
    }
    String prefix = Objects.toString(parts.group(2), "").toLowerCase(Locale.ROOT);
    int power = prefix.isEmpty() ? 0 : "kmgt".indexOf(prefix) + 1;
    int base = "i".equalsIgnoreCase(parts.group(3)) ? 1024 : 1000;
    return (long) (Double.parseDouble(parts.group(1)) * Math.pow(base, power));
  }
}
