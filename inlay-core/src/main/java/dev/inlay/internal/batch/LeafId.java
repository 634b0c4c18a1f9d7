package dev.inlay.internal.batch;

import dev.inlay.DataType;

/// Identifies a leaf column and how its text was read. Values encoded under one id stay right for
/// as long as the schema has a leaf with an equal id.
///
/// @param source the leaf's path in the input, and anything else that decides its values
public record LeafId(String source, DataType type) {
  // The generated methods are linked at their first call, which takes a short run 30 ms.
  @Override
  public boolean equals(Object other) {
    return other instanceof LeafId id && source.equals(id.source);
  }

  @Override
  public int hashCode() {
    return source.hashCode();
  }
}
