package dev.inlay.query.internal.cache;

import dev.inlay.Source;
import dev.inlay.WriteOptions;
import dev.inlay.internal.pipeline.Export;
import dev.inlay.internal.pipeline.Jobs;
import dev.inlay.internal.pipeline.Wanted;
import java.nio.file.Path;

/// A text table as Parquet.
///
/// @param file its holder's to remove
public record ParsedTable(Path file, Contents contents) {
  public static ParsedTable of(Source source, Wanted wanted, Path file) {
    try (Export export = Export.to(file, WriteOptions.defaults().withOverwrite(true))) {
      return new ParsedTable(
          file,
          Contents.of(
              Jobs.convert(source.inputs(), source.settings(), wanted.amongOthers(), export)));
    }
  }
}
