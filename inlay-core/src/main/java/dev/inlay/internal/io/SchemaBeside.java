package dev.inlay.internal.io;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.FixedLayout;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.concurrent.TimeUnit;

/// Where the schema file of fixed-width text is.
///
/// An edit cannot replace both files in one step. So it first saves the new schema under a hidden
/// name made from the new text's size and time, which counts from the moment that this text is in
/// place.
public final class SchemaBeside {
  private SchemaBeside() {}

  public static Path usual(Path text) {
    return Path.of(text + FixedLayout.SUFFIX);
  }

  /// Returns the hidden name for some content, which is or will be at the path of the text.
  public static Path hidden(Path text, Path content) {
    try {
      BasicFileAttributes file = Files.readAttributes(content, BasicFileAttributes.class);
      return text.resolveSibling(
          ".inlay-"
              + Integer.toHexString(String.valueOf(text.getFileName()).hashCode())
              + "-"
              + file.size()
              + "-"
              + file.lastModifiedTime().to(TimeUnit.MICROSECONDS)
              + FixedLayout.SUFFIX);
    } catch (IOException e) {
      throw Failures.io("read", content, e);
    }
  }

  public static Path current(Path text) {
    return Files.isRegularFile(text) && Files.exists(hidden(text, text))
        ? hidden(text, text)
        : usual(text);
  }
}
