package dev.inlay.query.internal.tables;

import dev.inlay.Source;
import org.jspecify.annotations.Nullable;

/// A name in a query that stands for an input.
///
/// @param firstRows how many rows of text to read; all by default
public record Binding(Source source, long firstRows, @Nullable Numbering numbering) {
  public Binding(Source source, long firstRows) {
    this(source, firstRows, null);
  }

  public static Binding of(Source source) {
    return new Binding(source, Long.MAX_VALUE);
  }

  /// Gives the table the columns [View#FILE] and [View#ROW].
  public static Binding numbered(Source source) {
    return new Binding(source, Long.MAX_VALUE, new Numbering());
  }

  public boolean isWhole() {
    return firstRows == Long.MAX_VALUE;
  }
}
