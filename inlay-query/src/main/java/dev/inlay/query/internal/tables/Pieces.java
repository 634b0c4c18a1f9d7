package dev.inlay.query.internal.tables;

import dev.inlay.Format;
import dev.inlay.Source;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.crew.Crew;
import dev.inlay.internal.crew.Turns;
import dev.inlay.internal.pipeline.InputFile;
import dev.inlay.internal.pipeline.Inputs;
import dev.inlay.query.internal.cache.ParsedTable;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;

/// Brings the files of a table into Parquet where they are not. Each file with types of its own is
/// a piece. All the text is one, in the place of its first file, so that it is typed together.
final class Pieces {
  private final Listing listing;
  private final Store store;
  private final List<Path> temporary;
  private final List<Piece> pieces = new ArrayList<>();
  private final List<Pending> conversions = new ArrayList<>();

  private record Pending(List<InputFile> files, ReadSettings settings, Path parquet) {}

  private Pieces(Listing listing, Store store, List<Path> temporary) {
    this.listing = listing;
    this.store = store;
    this.temporary = temporary;
  }

  /// @param temporary takes the files that the caller must remove when it is done with the table
  static List<Piece> of(Listing listing, Store store, Notes notes, List<Path> temporary) {
    Pieces all = new Pieces(listing, store, temporary);
    List<InputFile> texts = new ArrayList<>();
    if (listing.inputs() instanceof Inputs.Streamed pipe) {
      all.addTyped(new InputFile(store.spool(pipe), Map.of()), pipe.name());
    }
    for (InputFile file : listing.files()) {
      if (file.hasOwnTypes(listing.settings())) {
        all.addTyped(file, file.path().toString());
      } else {
        if (texts.isEmpty()) {
          all.pieces.add(
              new Piece(
                  all.convertLater(texts, listing.settings()),
                  file.path().toString(),
                  Map.of(),
                  false));
        }
        texts.add(file);
      }
    }
    all.convert(notes);
    return all.pieces;
  }

  private void addTyped(InputFile file, String name) {
    ReadSettings settings = listing.settings();
    Path parquet =
        file.binaryFormat(settings) == Format.PARQUET
            ? file.path()
            : convertLater(
                List.of(new InputFile(file.path(), Map.of())), settings.withoutFilename());
    pieces.add(new Piece(parquet, name, file.folderValues(), settings.filenameColumn() != null));
  }

  private Path convertLater(List<InputFile> files, ReadSettings settings) {
    if (settings.setsBadRowsAside()) {
      throw Failures.usage(
          "--bad-rows takes the rows of text alone, and this table has files with types of their"
              + " own.");
    }
    temporary.add(store.newPath(".parquet"));
    conversions.add(new Pending(files, settings, temporary.getLast()));
    return temporary.getLast();
  }

  /// Many files go one to a thread, and few each on all threads.
  private void convert(Notes notes) {
    int threads = listing.settings().run().threads();
    boolean areMany = conversions.size() > 2 * threads;
    AtomicInteger next = new AtomicInteger();
    Turns reporting = new Turns();
    Crew.run(
        areMany ? threads : 1,
        List.of(reporting),
        () -> {
          for (int i = next.getAndIncrement(); i < conversions.size(); i = next.getAndIncrement()) {
            Pending each = conversions.get(i);
            Source source =
                Source.of(
                    new Inputs.Listed(each.files, List.of(), List.of()),
                    areMany ? each.settings.onOneThread() : each.settings);
            ParsedTable table = ParsedTable.of(source, listing.wantedRows(), each.parquet);
            if (!reporting.await(i)) {
              return;
            }
            table.contents().findings().stream()
                .filter(finding -> finding.column() == null || !notes.findings().contains(finding))
                .forEach(notes.findings()::add);
            reporting.pass();
          }
        });
  }
}
