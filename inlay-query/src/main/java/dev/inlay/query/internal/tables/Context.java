package dev.inlay.query.internal.tables;

import dev.inlay.ReadOptions;
import dev.inlay.query.internal.duck.Database;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/// What the queries of one workspace share.
///
/// @param options how the files that SQL names are read
public record Context(
    Store store,
    ReadOptions options,
    int threads,
    long memoryBytes,
    @Nullable DoubleConsumer progress) {
  public Database newDatabase() {
    return new Database(new Database.Resources(threads, memoryBytes, store.newPath(""), progress));
  }
}
