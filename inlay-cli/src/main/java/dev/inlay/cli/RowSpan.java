package dev.inlay.cli;

import dev.inlay.internal.pipeline.Selection;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// The rows that `--rows` names, counted from 1 and both included.
record RowSpan(long first, long last) {
  static RowSpan of(Arguments given) {
    Matcher span =
        Pattern.compile("(\\d{1,18})(-(\\d{0,18}))?")
            .matcher(given.text("--rows").replace("_", ""));
    if (!span.matches()) {
      throw given.refusal("--rows", "row numbers, as in 1000-1020, 1000- or 1000");
    }
    long first = Long.parseLong(span.group(1));
    long last =
        span.group(2) == null
            ? first
            : span.group(3).isEmpty() ? Long.MAX_VALUE : Long.parseLong(span.group(3));
    Selection.requireRows(first, last);
    return new RowSpan(first, last);
  }
}
