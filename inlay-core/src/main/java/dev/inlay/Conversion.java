package dev.inlay;

import java.util.List;

/// A finished conversion.
///
/// @param schema the columns as written
/// @param bytesWritten the size of the output
public record Conversion(Schema schema, long bytesWritten) {
  /// Returns the number of rows written.
  public long rows() {
    return schema.rows();
  }

  /// Returns what was decided on the way. Show these to the user.
  public List<Note> notes() {
    return schema.notes();
  }
}
