package dev.inlay.query.internal.tables;

import static java.util.Objects.requireNonNull;

import dev.inlay.Source;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.io.ScratchFile;
import dev.inlay.internal.io.ScratchFolder;
import dev.inlay.internal.pipeline.Inputs;
import dev.inlay.internal.pipeline.Wanted;
import dev.inlay.query.internal.cache.CachedText;
import dev.inlay.query.internal.cache.ParsedTable;
import dev.inlay.query.internal.cache.Shelf;
import dev.inlay.query.internal.sql.Needs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Where a workspace keeps parsed text: in the cache, or in a folder of its own until it closes.
public final class Store implements AutoCloseable {
  private final @Nullable Path cacheFolder;
  private final long cacheBytes;

  /// Pipes, which can be read only once, by their stream or their paths.
  private final Map<Object, ParsedTable> parsedPipes = new HashMap<>();

  private final Map<Object, Path> spooledPipes = new HashMap<>();

  /// The table whose rows each `--bad-rows` file has.
  private final Map<Path, Object> badRowsOf = new HashMap<>();

  private @Nullable ScratchFolder scratch;
  private @Nullable Shelf cache;
  private @Nullable Shelf own;

  /// @param cacheFolder null for no cache
  public Store(@Nullable Path cacheFolder, long cacheBytes) {
    this.cacheFolder = cacheFolder;
    this.cacheBytes = cacheBytes;
  }

  public Path newPath(String ending) {
    return scratch().newPath(ending);
  }

  private ScratchFolder scratch() {
    scratch = scratch != null ? scratch : ScratchFolder.temporary();
    return scratch;
  }

  /// Whether a table is made of [Pieces]. A pipe that has been read can no longer be looked into.
  boolean hasPieces(Listing listing) {
    if (listing.inputs() instanceof Inputs.Streamed pipe
        && (spooledPipes.containsKey(pipe.stream()) || parsedPipes.containsKey(pipe.stream()))) {
      return spooledPipes.containsKey(pipe.stream());
    }
    return listing.inputs().needEngine(listing.settings());
  }

  /// Returns a binary stream as a file, which lasts until this is closed.
  Path spool(Inputs.Streamed pipe) {
    return spooledPipes.computeIfAbsent(
        pipe.stream(), _ -> scratch().spool(pipe.stream(), pipe.name()));
  }

  /// @param temporary takes the files that the caller must remove when it is done with the table
  ParsedTable parse(Listing listing, Needs needs, Notes notes, List<Path> temporary) {
    Binding binding = listing.binding();
    Source source = listing.source();
    if (binding.numbering() != null) {
      return binding.numbering().parse(source, needs, newPath(".parquet"));
    }
    Object identity =
        source.inputs() instanceof Inputs.Streamed pipe
            ? pipe.stream()
            : ((Inputs.Listed) source.inputs()).paths();
    requireOneTableForBadRows(source, identity);
    Wanted wanted = listing.wantedRows();
    if (!(source.inputs() instanceof Inputs.Listed listed) || listing.hasPipe()) {
      return parsedPipes.computeIfAbsent(
          identity, _ -> ParsedTable.of(source, wanted, newPath(".parquet")));
    }
    ParsedTable table =
        binding.isWhole()
            ? fromShelf(
                new CachedText(source, listed), source.settings().setsBadRowsAside(), needs, notes)
            : ParsedTable.of(source, wanted, newPath(".parquet"));
    temporary.add(table.file());
    return table;
  }

  /// The bad rows of a second table would replace those of the first.
  private void requireOneTableForBadRows(Source source, Object identity) {
    Path badRows = source.settings().run().badRows();
    if (badRows != null
        && !badRowsOf.computeIfAbsent(badRows.toAbsolutePath(), _ -> identity).equals(identity)) {
      throw Failures.usage(
          "--bad-rows takes the rows of one table. Convert the others first, each with a file of"
              + " its own.");
    }
  }

  /// The file of bad rows is written by parsing, so such a table is parsed whole, once in each run.
  private ParsedTable fromShelf(
      CachedText text, boolean setsBadRowsAside, Needs needs, Notes notes) {
    try {
      if (cacheFolder != null && !setsBadRowsAside) {
        cache = cache != null ? cache : new Shelf(cacheFolder, cacheBytes);
        return text.get(cache, needs, notes);
      }
    } catch (IOException e) {
      notes.add(NoteKind.NOT_CACHED, Failures.describe("use", requireNonNull(cacheFolder), e));
    }
    try {
      own = own != null ? own : new Shelf(newPath(""), Long.MAX_VALUE);
      return text.get(own, setsBadRowsAside ? Needs.ALL : needs, notes);
    } catch (IOException e) {
      throw Failures.io("write", ScratchFile.temporaryFolder(), e);
    }
  }

  @Override
  public void close() {
    try (ScratchFolder _ = scratch;
        Shelf _ = own;
        Shelf _ = cache) {
      scratch = null;
      own = null;
      cache = null;
    }
  }
}
