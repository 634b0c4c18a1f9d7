package dev.inlay.query.internal.cache;

import dev.inlay.Column;
import dev.inlay.Conversion;
import dev.inlay.Source;
import dev.inlay.WriteOptions;
import dev.inlay.internal.pipeline.Export;
import dev.inlay.internal.pipeline.Jobs;
import dev.inlay.internal.pipeline.Parsed;
import dev.inlay.internal.pipeline.Wanted;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/// A text table as Parquet.
///
/// @param file its holder's to remove
public record ParsedTable(Path file, Manifest manifest) {
  /// Parses text into a file, for no cache.
  public static ParsedTable of(Source source, Wanted wanted, Path file) {
    return of(source, wanted, file, "", "", List.of(), List.of());
  }

  static ParsedTable of(
      Source source,
      Wanted wanted,
      Path file,
      String key,
      String name,
      List<String> files,
      List<String> stamp) {
    try (Export export = Export.to(file, WriteOptions.defaults())) {
      Parsed parsed = Jobs.convert(source.inputs(), source.settings(), wanted, export);
      Conversion done = parsed.conversion();
      List<String> held = new ArrayList<>();
      for (Column column : done.schema().columns()) {
        held.add(column.name());
      }
      return new ParsedTable(
          file,
          new Manifest(
              key,
              name,
              files,
              stamp,
              done.rows(),
              done.bytesWritten(),
              parsed.names(),
              held,
              parsed.findings()));
    }
  }
}
