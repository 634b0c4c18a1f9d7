package dev.inlay.internal.pipeline;

import dev.inlay.Conversion;
import dev.inlay.Note;
import dev.inlay.Schema;
import dev.inlay.Source;
import dev.inlay.internal.common.Failures;
import java.util.ServiceLoader;
import java.util.function.Consumer;

/// What the core leaves to `inlay-query`: reading Parquet, and SQL.
public interface Engine {
  Conversion convert(Source source, Selection selection, Export export);

  Schema describe(Source source);

  long count(Source source, Consumer<Note> notes);

  static Engine load() {
    return ServiceLoader.load(Engine.class, Engine.class.getClassLoader())
        .findFirst()
        .orElseThrow(
            () ->
                Failures.usage(
                    "reading Parquet or several binary files, and filtering, sorting or cutting"
                        + " rows, need dev.inlay:inlay-query on the class path."));
  }
}
