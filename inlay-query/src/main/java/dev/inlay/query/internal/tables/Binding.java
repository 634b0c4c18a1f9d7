package dev.inlay.query.internal.tables;

import dev.inlay.Source;

/// A name in a query that stands for an input.
///
/// @param firstRows how many rows of text to read; all by default
public record Binding(Source source, long firstRows) {
  public static Binding of(Source source) {
    return new Binding(source, Long.MAX_VALUE);
  }

  public boolean isWhole() {
    return firstRows == Long.MAX_VALUE;
  }
}
