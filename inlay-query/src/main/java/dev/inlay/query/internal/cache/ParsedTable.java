package dev.inlay.query.internal.cache;

import dev.inlay.Source;
import dev.inlay.WriteOptions;
import dev.inlay.internal.pipeline.Export;
import dev.inlay.internal.pipeline.Jobs;
import dev.inlay.internal.pipeline.Parsed;
import dev.inlay.internal.pipeline.Wanted;
import java.nio.file.Path;

/// A text table as Parquet.
///
/// @param file its holder's to remove
public record ParsedTable(Path file, Contents contents) {
  public static ParsedTable of(Source source, Wanted wanted, Path file) {
    return of(parse(source, wanted.amongOthers(), file), file);
  }

  public static ParsedTable of(Parsed parsed, Path file) {
    return new ParsedTable(file, Contents.of(parsed));
  }

  public static Parsed parse(Source source, Wanted wanted, Path file) {
    try (Export export = Export.to(file, WriteOptions.defaults().withOverwrite(true))) {
      return Jobs.convert(source.inputs(), source.settings(), wanted, export);
    }
  }
}
