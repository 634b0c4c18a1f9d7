package dev.inlay.formats.internal.sqlite;

import dev.inlay.internal.common.SqlText;
import java.sql.SQLException;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// How another program stores the values of a column. SQLite compares them as they are stored, so a
/// new one in another form would sort wrongly and get past a unique key.
///
/// @param text the first value that is stored as text, or empty
record Precedent(String text, boolean hasNumbers) {
  private static final int SAMPLED_VALUES = 200;
  private static final Pattern MOMENT =
      Pattern.compile(
          "(\\d{4}-\\d\\d-\\d\\d)([ T])(\\d\\d:\\d\\d:\\d\\d)\\.?(\\d*)(Z|[-+]\\d\\d:\\d\\d|)");

  static Precedent of(Database database, String table, String column) throws SQLException {
    List<List<String>> stored =
        database.query(
            "SELECT typeof(v), iif(typeof(v) = 'text', substr(v, 1, 50), '') FROM (SELECT "
                + SqlText.name(column)
                + " AS v FROM "
                + table
                + " WHERE v NOTNULL LIMIT "
                + SAMPLED_VALUES
                + ")");
    return new Precedent(
        stored.stream().map(List::getLast).filter(text -> !text.isEmpty()).findFirst().orElse(""),
        stored.stream().anyMatch(value -> value.getFirst().matches("integer|real")));
  }

  /// Returns a timestamp with the separator, the least digits and the kind of zone that the column
  /// has.
  String spell(String plain) {
    Matcher model = MOMENT.matcher(text);
    Matcher value = MOMENT.matcher(plain);
    if (!model.matches() || !value.matches()) {
      return plain;
    }
    String fraction =
        value.group(4) + "0".repeat(Math.max(0, model.group(4).length() - value.group(4).length()));
    return value.group(1)
        + model.group(2)
        + value.group(3)
        + (fraction.isEmpty() ? "" : "." + fraction)
        + (model.group(5).length() > 1 ? value.group(5).replace("Z", "+00:00") : value.group(5));
  }
}
