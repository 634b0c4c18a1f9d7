package dev.inlay.internal.json;

import dev.inlay.internal.source.Cursor;
import dev.inlay.internal.source.Header;
import java.util.List;

/// Where the records of a JSON text are, and how each becomes rows.
///
/// @param first where the first record starts, or the closer of an empty container
/// @param names the columns of arrays; the index column of members, unless it only counts rows
/// @param path the keys that lead from each record to its array of rows; usually none
record RecordLayout(Framing framing, Row row, Cursor first, Header names, List<String> path) {
  static final Header NO_NAMES = new Header(List.of(), List.of());
  static final Header VALUE_COLUMN = new Header(List.of("value"), List.of("value"));

  enum Framing {
    /// One value per line.
    LINES('\0'),
    /// Values one after another, over any number of lines.
    SEQUENCE('\0'),
    ARRAY(']'),
    /// The members of an object.
    MEMBERS('}');

    final char closer;

    Framing(char closer) {
      this.closer = closer;
    }

    boolean isContainer() {
      return closer != 0;
    }
  }

  enum Row {
    OBJECT,
    ARRAY,
    VALUE
  }

  static RecordLayout of(Framing framing, boolean objects, Cursor first) {
    return new RecordLayout(
        framing,
        objects ? Row.OBJECT : Row.VALUE,
        first,
        objects ? NO_NAMES : VALUE_COLUMN,
        List.of());
  }

  RecordLayout asValues() {
    return new RecordLayout(framing, Row.VALUE, first, VALUE_COLUMN, path);
  }
}
