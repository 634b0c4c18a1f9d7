package dev.inlay.internal.common;

import java.util.List;
import java.util.StringJoiner;

/// Puts users' names and text into SQL as nothing but names and text.
public final class SqlText {
  private SqlText() {}

  public static String name(String name) {
    return '"' + name.replace("\"", "\"\"") + '"';
  }

  public static String literal(String text) {
    return "'" + text.replace("'", "''") + "'";
  }

  public static String names(List<String> names, String separator) {
    StringJoiner joined = new StringJoiner(separator);
    for (String name : names) {
      joined.add(name(name));
    }
    return joined.toString();
  }

  public static String list(List<String> texts) {
    StringJoiner list = new StringJoiner(", ", "[", "]");
    for (String text : texts) {
      list.add(literal(text));
    }
    return list.toString();
  }
}
