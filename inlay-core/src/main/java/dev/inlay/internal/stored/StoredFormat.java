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

  /// Starts a transaction on a table, in a format that is edited where it lies.
  default TableInPlace edit(Request request) {
    throw new UnsupportedOperationException("this format is written anew");
  }

  /// Copies a file that [#edit] could change, as it is at one moment.
  default void copy(Request request, Path target) {
    throw new UnsupportedOperationException("this format is written anew");
  }

  /// Looks at a file that an edit would write anew.
  default Rewriting rewriting(Request request) {
    throw new UnsupportedOperationException("this format is edited in place");
  }

  /// How to write a file like one that is there.
  ///
  /// @param losses what that one holds and the new one would not
  /// @param textColumns of a sheet, the positions of those with text below their first row
  record Rewriting(WriteOptions options, List<String> losses, List<Integer> textColumns) {}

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
