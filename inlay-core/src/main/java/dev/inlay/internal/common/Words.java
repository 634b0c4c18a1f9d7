package dev.inlay.internal.common;

import java.util.ArrayList;
import java.util.Collection;
import java.util.HexFormat;
import java.util.List;
import tools.jackson.core.io.JsonStringEncoder;

/// Puts users' text and numbers into messages.
public final class Words {
  private static final int LONGEST_QUOTE = 60;
  private static final int LONGEST_LIST = 20;

  private Words() {}

  /// Quotes a value, cut to a readable length.
  public static String quote(String value) {
    if (value.codePointCount(0, value.length()) > LONGEST_QUOTE) {
      value = value.substring(0, value.offsetByCodePoints(0, LONGEST_QUOTE)) + "...";
    }
    return "\"" + printable(value) + "\"";
  }

  /// Escapes what a terminal would obey instead of show: controls, and marks that reorder text.
  /// Also the two code points that XML forbids.
  public static String printable(String text) {
    return escape(text, "");
  }

  /// The same, but keeps line feeds and tabs.
  public static String printableLines(String text) {
    return escape(text, "\n\t");
  }

  private static String escape(String text, String kept) {
    StringBuilder out = new StringBuilder(text.length());
    for (int i = 0; i < text.length(); i++) {
      char c = text.charAt(i);
      boolean reorders = (c >= 0x2028 && c <= 0x202e) || (c >= 0x2066 && c <= 0x2069);
      if (kept.indexOf(c) >= 0) {
        out.append(c);
        continue;
      }
      switch (c) {
        case '\n' -> out.append("\\n");
        case '\r' -> out.append("\\r");
        case '\t' -> out.append("\\t");
        default -> {
          if (reorders || Character.isISOControl(c) || c >= 0xfffe) {
            out.append("\\u").append(HexFormat.of().toHexDigits(c));
          } else {
            out.append(c);
          }
        }
      }
    }
    return out.toString();
  }

  /// Returns text as a JSON string, in its quotes.
  public static String jsonString(String text) {
    StringBuilder json = new StringBuilder("\"");
    JsonStringEncoder.getInstance().quoteAsString(text, json);
    return json.append('"').toString();
  }

  /// Returns "1 row" or "1,200 rows".
  public static String count(long count, String noun) {
    return number(count) + " " + noun + (count == 1 ? "" : "s");
  }

  /// Groups digits without `String.format`, whose locale data takes a short run 20 ms to load.
  public static String number(long count) {
    StringBuilder digits = new StringBuilder(Long.toString(count));
    for (int at = digits.length() - 3; at > 0; at -= 3) {
      digits.insert(at, ',');
    }
    return digits.toString();
  }

  /// Joins the first items, and counts the rest.
  public static String list(List<String> items, String separator) {
    int shown = Math.min(items.size(), LONGEST_LIST);
    String rest = separator + "and " + number(items.size() - shown) + " more";
    return String.join(separator, items.subList(0, shown)) + (shown < items.size() ? rest : "");
  }

  public static String quoteAll(Collection<String> names) {
    List<String> quoted = new ArrayList<>();
    for (String name : names) {
      quoted.add(quote(name));
    }
    return list(quoted, ", ");
  }
}
