package dev.inlay.internal.stored;

import dev.inlay.Column;
import dev.inlay.Format;
import dev.inlay.WriteOptions;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.io.Output;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.ServiceLoader;
import java.util.function.Predicate;

/// A binary format of `inlay-formats`, which the core finds through `ServiceLoader`.
public interface StoredFormat {
  boolean handles(Format format);

  StoredTable open(Request request);

  Sink newSink(Target target);

  /// What to read.
  ///
  /// @param name what messages call the file
  /// @param columns which to give, by their names; the others are not decoded
  /// @param rows so many from the start are enough
  /// @param notes takes what is to be said of the file
  record Request(
      Path file,
      String name,
      ReadSettings settings,
      Predicate<String> columns,
      long rows,
      Notes notes) {}

  /// What to write.
  record Target(
      Output output,
      Format format,
      WriteOptions options,
      List<Column> columns,
      Map<String, String> metadata) {}

  static StoredFormat of(Format format) {
    for (StoredFormat candidate :
        ServiceLoader.load(StoredFormat.class, StoredFormat.class.getClassLoader())) {
      if (candidate.handles(format)) {
        return candidate;
      }
    }
    throw Failures.usage(
        "the format " + format.extension() + " needs dev.inlay:inlay-formats on the class path.");
  }
}
