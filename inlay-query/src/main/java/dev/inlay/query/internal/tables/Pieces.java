package dev.inlay.query.internal.tables;

import dev.inlay.Format;
import dev.inlay.Source;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.crew.Crew;
import dev.inlay.internal.crew.Turns;
import dev.inlay.internal.dataset.HiveNames;
import dev.inlay.internal.pipeline.InputFile;
import dev.inlay.internal.pipeline.Inputs;
import dev.inlay.query.internal.cache.ParsedTable;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;

/// Brings the files of a table into Parquet where they are not. Each file with types of its own is
/// a piece. All the text is one, in the place of its first file, so that it is typed together.
final class Pieces {
  private final Listing listing;
  private final Path root;
  private final List<Piece> pieces = new ArrayList<>();
  private final List<Pending> conversions = new ArrayList<>();

  private record Pending(List<InputFile> files, ReadSettings settings, Path parquet) {}

  private Pieces(Listing listing, Path root) {
    this.listing = listing;
    this.root = root;
  }

  /// @param temporary takes the files that the caller must remove when it is done with the table
  static List<Piece> of(Listing listing, Store store, Notes notes, List<Path> temporary) {
    temporary.add(store.newPath(""));
    Pieces all = new Pieces(listing, temporary.getLast());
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
                  all.convertLater(texts, listing.settings(), Map.of()),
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
                List.of(new InputFile(file.path(), Map.of())),
                settings.withoutFilename(),
                file.folderValues());
    pieces.add(new Piece(parquet, name, file.folderValues(), settings.filenameColumn() != null));
  }

  /// @param folders the result is put below such folders too, so that it is scanned as an input
  ///   would be
  private Path convertLater(
      List<InputFile> files, ReadSettings settings, Map<String, @Nullable String> folders) {
    if (settings.setsBadRowsAside()) {
      throw Failures.usage(
          "--bad-rows takes the rows of text alone, and this table has files with types of their"
              + " own.");
    }
    Path folder = root;
    for (Map.Entry<String, @Nullable String> value : folders.entrySet()) {
      folder = folder.resolve(HiveNames.folder(value.getKey(), value.getValue(), false));
    }
    try {
      conversions.add(
          new Pending(
              files,
              settings,
              Files.createDirectories(folder).resolve(conversions.size() + ".parquet")));
    } catch (IOException e) {
      throw Failures.io("write", folder, e);
    }
    return conversions.getLast().parquet;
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
