package dev.inlay;

import java.util.List;

/// Something Inlay decided that the user may want to decide otherwise.
///
/// @param columns the columns concerned, nested ones as dotted paths; empty for notes about rows
/// @param message one line, which names the option that decides otherwise
public record Note(List<String> columns, String message) {
  public Note {
    columns = List.copyOf(columns);
  }

  @Override
  public String toString() {
    return message;
  }
}
