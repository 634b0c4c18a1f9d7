package dev.inlay.query.internal.sql;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Json;
import dev.inlay.internal.common.SqlText;
import dev.inlay.internal.common.Words;
import dev.inlay.query.internal.duck.Database;
import dev.inlay.query.internal.duck.EngineException;
import java.util.List;
import java.util.Map;
import java.util.NavigableMap;
import java.util.TreeMap;

/// The user's SQL with what Inlay has put into it, so that errors can point into the former.
public final class Statement {
  private static final int SHOWN_BEFORE = 50;
  private static final int SHOWN_AFTER = 30;

  private final String text;
  private final byte[] bytes;

  /// By the byte of the user's text that each stands before.
  private final NavigableMap<Integer, String> insertions = new TreeMap<>();

  public Statement(String text) {
    this.text = text;
    this.bytes = text.getBytes(UTF_8);
  }

  /// Returns DuckDB's syntax tree, or its error.
  public Json tree(Database database) {
    String serialize =
        "SELECT json_serialize_sql("
            + SqlText.literal(text)
            + ", skip_null := true, skip_empty := true, skip_default := true)::VARCHAR";
    return Json.parse(database.execute(serialize).getFirst().getFirst());
  }

  /// Refuses anything but one query.
  public Outline outline(Database database) {
    Json tree = tree(database);
    if (tree.text("error_type").equals("not implemented") && text.matches("(?is).*\\bpivot\\b.*")) {
      throw Failures.usage(
          "PIVOT needs its values listed, as in: pivot 'sales.csv' on year in (2023, 2024) using"
              + " sum(amount)");
    }
    if (tree.text("error_type").equals("not implemented")) {
      throw Failures.usage(
          "only queries are run: SELECT, FROM, WITH, DESCRIBE, SUMMARIZE, and PIVOT with an IN"
              + " list. -o FILE writes a result, and --explain shows the plan.");
    }
    if (tree.has("error_message")) {
      throw explain(
          new EngineException("parser", tree.text("error_message"), tree.text("position")));
    }
    List<Json> statements = tree.get("statements").items();
    if (statements.size() != 1) {
      throw Failures.usage("give one query, not " + statements.size() + ".");
    }
    return new Outline(statements.getFirst());
  }

  public void insert(int position, String addition) {
    insertions.put(position, addition);
  }

  /// Returns the text to run.
  public String whole() {
    StringBuilder whole = new StringBuilder();
    int copied = 0;
    for (Map.Entry<Integer, String> insertion : insertions.entrySet()) {
      whole
          .append(new String(bytes, copied, insertion.getKey() - copied, UTF_8))
          .append(insertion.getValue());
      copied = insertion.getKey();
    }
    return whole.append(new String(bytes, copied, bytes.length - copied, UTF_8)).toString();
  }

  /// Returns the failure to show for an error in the text that was run.
  public RuntimeException explain(EngineException error) {
    int position = error.position();
    for (Map.Entry<Integer, String> insertion : insertions.entrySet()) {
      if (position > insertion.getKey()) {
        position =
            Math.max(insertion.getKey(), position - insertion.getValue().getBytes(UTF_8).length);
      }
    }
    return error.toFailure("", position < 0 || position > bytes.length ? "" : pointAt(position));
  }

  /// Returns the line, and a caret under the place.
  private String pointAt(int position) {
    int at = Math.min(text.length(), new String(bytes, 0, position, UTF_8).length());
    // A condition that stops short is found wrong at the bracket that a lazy table puts after it.
    at -= text.startsWith("\n)", at - 1) ? 1 : 0;
    int lineStart = text.lastIndexOf('\n', at - 1) + 1;
    int lineEnd = (text + "\n").indexOf('\n', at);
    int from = Math.max(lineStart, at - SHOWN_BEFORE);
    int to = Math.min(lineEnd, at + SHOWN_AFTER);
    String before = (from > lineStart ? "..." : "") + shown(text.substring(from, at));
    String after = shown(text.substring(at, to).stripTrailing()) + (to < lineEnd ? "..." : "");
    return "\n  "
        + before
        + after
        + "\n  "
        + " ".repeat(before.codePointCount(0, before.length()))
        + "^";
  }

  private static String shown(String part) {
    return Words.printable(part.replace('\t', ' '));
  }
}
