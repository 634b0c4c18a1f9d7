package dev.inlay.query;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Sizes;
import dev.inlay.query.internal.cache.Contents;
import dev.inlay.query.internal.cache.Shelf;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;

/// The folder in which parsed text waits for later queries. It can be deleted at any time.
public final class Cache {
  private static final long USUAL_BYTES = 10_000_000_000L;

  /// A text table that has been parsed.
  ///
  /// @param source its files, folders or patterns, as absolute paths
  /// @param parsedColumns how many of its `columns` queries have needed
  public record Entry(
      String source, long rows, int parsedColumns, int columns, long bytes, Instant lastUsed) {}

  private final Path folder;
  private final long mostBytes;

  private Cache(Path folder, long mostBytes) {
    this.folder = folder;
    this.mostBytes = mostBytes;
  }

  /// Returns the user's cache: `INLAY_CACHE_DIR`, or else `inlay` in `XDG_CACHE_HOME` or
  /// `~/.cache`. It holds up to `INLAY_CACHE_SIZE`, or else 10 GB.
  public static Cache standard() {
    String home = variable("HOME", System.getProperty("user.home"));
    String caches = variable("XDG_CACHE_HOME", home + "/.cache");
    String size = variable("INLAY_CACHE_SIZE", "");
    return at(
        Path.of(variable("INLAY_CACHE_DIR", caches + "/inlay")),
        size.isEmpty() ? USUAL_BYTES : Sizes.parse("INLAY_CACHE_SIZE", size));
  }

  private static String variable(String name, String otherwise) {
    String value = System.getenv(name);
    return value == null || value.isEmpty() ? otherwise : value;
  }

  /// Returns a cache in a folder, which drops its least recently used tables beyond a size.
  public static Cache at(Path folder, long mostBytes) {
    return new Cache(folder, mostBytes);
  }

  /// Returns the folder.
  public Path folder() {
    return folder;
  }

  /// Returns the size beyond which tables are dropped.
  public long mostBytes() {
    return mostBytes;
  }

  /// The folder may hold the user's own files, so Inlay keeps to one inside it.
  Path tables() {
    return folder.resolve("tables");
  }

  /// Returns the tables, the last used first.
  public List<Entry> list() {
    return visit(false);
  }

  /// Drops every table, and returns them. Queries that are running are not disturbed.
  public List<Entry> clear() {
    return visit(true);
  }

  private List<Entry> visit(boolean drops) {
    List<Entry> entries = new ArrayList<>();
    if (!Files.exists(tables())) {
      return entries;
    }
    try (Shelf shelf = new Shelf(tables(), mostBytes)) {
      for (Shelf.Entry entry : shelf.entries()) {
        Contents held = entry.manifest().contents();
        entries.add(
            new Entry(
                entry.manifest().name(),
                held.rows(),
                held.parsed().size(),
                held.columns().size(),
                held.bytes(),
                Instant.ofEpochMilli(entry.lastUsedMillis())));
        if (drops) {
          shelf.drop(entry.folder());
        }
      }
    } catch (IOException e) {
      throw Failures.io("use", tables(), e);
    }
    return entries;
  }
}
