package dev.inlay.query.internal.edit;

import java.nio.file.Path;

/// Where the result of an edit goes.
public sealed interface Destination {
  record InPlace() implements Destination {}

  record Copy(Path path, boolean overwrite) implements Destination {}

  /// A dry run.
  ///
  /// @param shownRows the most rows whose changes are kept to be shown
  record Nowhere(int shownRows) implements Destination {}
}
