package dev.inlay;

import dev.inlay.internal.common.Version;
import dev.inlay.internal.inspect.Inspector;
import dev.inlay.internal.pipeline.Inputs;
import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;

/// The way into the library.
///
/// ```java
/// Conversion done = Inlay.convert(Path.of("books.json.gz")).to(Path.of("books.parquet"));
/// done.notes().forEach(System.err::println);
/// ```
///
/// Every failure that the user can mend is an [InlayException].
public final class Inlay {
  private Inlay() {}

  /// Starts a conversion of files or folders, which are read as one table.
  public static Converter convert(Path... inputs) {
    return read(inputs).convert();
  }

  /// Names files or folders as one table. Nothing is read until a result is asked for.
  public static Source read(Path... inputs) {
    return new Source(new Inputs.Named(List.of(inputs)), ReadOptions.defaults());
  }

  /// Names a stream as a table, for one result. What is read goes to a private temporary file, as
  /// it may be needed twice. The stream is left open.
  ///
  /// @param name what messages call the stream; an extension gives its format
  public static Source read(InputStream stream, String name) {
    return new Source(Inputs.Streamed.of(stream, name), ReadOptions.defaults());
  }

  /// Returns how a Parquet file is stored (`inlay inspect`).
  public static Inspection inspect(Path parquet, Inspection.Depth depth) {
    return Inspector.inspect(parquet, depth);
  }

  /// Returns the version of this library.
  public static String version() {
    return Version.NUMBER;
  }
}
