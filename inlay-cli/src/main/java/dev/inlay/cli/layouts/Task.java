package dev.inlay.cli.layouts;

import java.util.Locale;

/// A job that is measured on each layout.
public enum Task {
  WRITE("write"),
  READ_ALL("read all"),
  SUM("sum"),
  TOP_100("top 100"),
  SORT("sort"),
  GROUP("group"),
  JOIN("join"),
  FETCH_ROW("fetch row"),
  UPDATE_ROW("update row");

  public final String title;

  Task(String title) {
    this.title = title;
  }

  String key() {
    return name().toLowerCase(Locale.ROOT);
  }
}
