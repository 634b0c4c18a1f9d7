package dev.inlay.query.internal.sql;

import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// SQL text cut at its semicolons.
///
/// @param ended the statements that have their semicolon, less it
/// @param rest what follows the last; empty if that is only white space and comments
public record Script(List<String> ended, String rest) {
  /// Strings, names and comments hide semicolons. One that is still open runs to the end.
  private static final Pattern TOKEN =
      Pattern.compile(
          "(?s)(?<comment>--[^\\n"
              + "]*|/\\*.*?\\*/)|/\\*.*|'[^']*'?|\"[^\"]*\"?|(?<tag>\\$[A-Za-z_]*\\$).*?(?:\\k<tag>|\\z)|\\S");

  public static Script split(String text) {
    List<String> ended = new ArrayList<>();
    int start = -1;
    for (Matcher token = TOKEN.matcher(text); token.find(); ) {
      if (token.group().equals(";")) {
        if (start >= 0) {
          ended.add(text.substring(start, token.start()));
        }
        start = -1;
      } else if (start < 0 && token.group("comment") == null) {
        start = token.start();
      }
    }
    return new Script(ended, start < 0 ? "" : text.substring(start));
  }

  public List<String> all() {
    List<String> all = new ArrayList<>(ended);
    if (!rest.isEmpty()) {
      all.add(rest);
    }
    return all;
  }
}
