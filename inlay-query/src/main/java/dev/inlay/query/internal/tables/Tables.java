package dev.inlay.query.internal.tables;

import static java.util.Objects.requireNonNull;

import dev.inlay.Format;
import dev.inlay.Inlay;
import dev.inlay.Source;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.inspect.FooterReader;
import dev.inlay.internal.io.ScratchFolder;
import dev.inlay.internal.pipeline.Export;
import dev.inlay.internal.pipeline.InputFile;
import dev.inlay.internal.pipeline.Inputs;
import dev.inlay.internal.pipeline.Wanted;
import dev.inlay.query.internal.cache.Contents;
import dev.inlay.query.internal.cache.ParsedTable;
import dev.inlay.query.internal.duck.ArrowScan;
import dev.inlay.query.internal.duck.Database;
import dev.inlay.query.internal.sql.Needs;
import dev.inlay.query.internal.sql.Outline;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Collection;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/// The inputs of one query, each made into a view: Parquet and plain Arrow as they are, and others
/// by parsing them.
final class Tables implements AutoCloseable {
  private final Context context;
  private final Database database;
  private final Notes notes;
  private final Map<String, View> views = new LinkedHashMap<>();
  private final List<Contents> texts = new ArrayList<>();
  private final List<Path> temporary = new ArrayList<>();

  private final Map<ArrowScan, InPlace> mapped = new LinkedHashMap<>();
  private final Map<String, String> metadata = new LinkedHashMap<>();
  private final List<Path> parsedFiles = new ArrayList<>();

  /// The Parquet inputs, with what is needed of each.
  private final Map<Path, Needs> parquetInputs = new LinkedHashMap<>();

  Tables(Context context, Database database, Notes notes) {
    this.context = context;
    this.database = database;
    this.notes = notes;
  }

  /// The views by the names of their tables.
  Map<String, View> views() {
    return views;
  }

  /// @param export the output, if there is one
  void read(Query query, Outline outline, @Nullable Export export) {
    Map<String, Listing> listings = new LinkedHashMap<>();
    for (Outline.Mention mention : outline.mentions()) {
      if (!listings.containsKey(mention.name())) {
        Binding bound = query.tables().get(ColumnNames.fold(mention.name()));
        listings.put(mention.name(), Listing.of(bound != null ? bound : fileNamed(mention.name())));
      }
    }
    requireNoneIsWritten(listings.values(), export);
    for (Map.Entry<String, Listing> table : listings.entrySet()) {
      Needs needs = outline.needsOf(table.getKey());
      Listing listing = table.getValue();
      views.put(table.getKey(), viewOf(listing, needs));
    }
    requireOptionsToApply();
  }

  private View viewOf(Listing listing, Needs needs) {
    if (context.store().hasPieces(listing)) {
      return pieces(listing, needs);
    }
    InPlace arrow = listing.isNumbered() ? null : InPlace.open(listing, needs, notes);
    if (arrow == null) {
      return text(listing, needs);
    }
    reportUnused(listing);
    metadata.putAll(arrow.table().metadata());
    ArrowScan scan = new ArrowScan(arrow.mapped(), database);
    mapped.put(scan, arrow);
    return arrow.view(scan, "arrow_in_place_" + mapped.size(), needs);
  }

  private Binding fileNamed(String name) {
    if (name.contains("://")) {
      throw Failures.usage(
          Words.quote(name)
              + " is no local file, and Inlay does not use the network. Download it first.");
    }
    boolean isWord = name.chars().allMatch(Character::isUnicodeIdentifierPart);
    if (isWord && (name.isEmpty() || name.contains("\0") || !Files.exists(Path.of(name)))) {
      throw Failures.usage("no table, file or folder is named " + Words.quote(name) + ".");
    }
    // No shell expands a name inside a query.
    String path =
        name.startsWith("~/") ? System.getProperty("user.home") + name.substring(1) : name;
    String before = path.substring(0, Math.max(0, path.lastIndexOf('#')));
    Format format = Format.ofOutput(before);
    boolean namesPart =
        (format == Format.SQLITE || format == Format.XLSX) && !Files.exists(Path.of(path));
    Source file = Inlay.read(Path.of(namesPart ? before : path)).with(context.options());
    return Binding.of(
        namesPart
            ? Source.of(
                file.inputs(), file.settings().withPart(path.substring(before.length() + 1)))
            : file);
  }

  private static void requireNoneIsWritten(Collection<Listing> listings, @Nullable Export export) {
    List<InputFile> files = new ArrayList<>();
    for (Listing listing : listings) {
      files.addAll(listing.files());
    }
    for (Listing listing : listings) {
      Path badRows = listing.settings().run().badRows();
      if (badRows != null) {
        InputFile.requireNoneAt(badRows, files);
      }
      if (export != null) {
        export.requireApartFrom(listing.files(), listing.settings());
      }
    }
  }

  private View text(Listing listing, Needs needs) {
    ParsedTable table = context.store().parse(listing, needs, notes, temporary);
    texts.add(table.contents());
    parsedFiles.add(table.file());
    Notes found = new Notes();
    found.findings().addAll(table.contents().findings());
    if (!needs.isAll()) {
      found.keepColumns(Wanted.anyOf(needs.names())::hasKey);
    }
    notes.findings().addAll(found.findings());
    return View.of(table, needs, listing.isNumbered(), notes);
  }

  private View pieces(Listing listing, Needs needs) {
    reportUnused(listing);
    List<Piece> pieces = Pieces.of(listing, context.store(), notes, temporary);
    for (Piece piece : pieces) {
      if (piece.isInPlace() || listing.files().isEmpty()) {
        parquetInputs.merge(piece.parquet(), needs, (_, _) -> Needs.ALL);
      }
    }
    ParquetTable table = new ParquetTable(pieces, listing, database, needs, notes);
    table.metadata.forEach(metadata::putIfAbsent);
    return table.view();
  }

  private void reportUnused(Listing listing) {
    if (listing.settings().hasTextOptions()) {
      notes.add(
          NoteKind.NOT_TEXT,
          Words.printable(
              listing.inputs() instanceof Inputs.Streamed pipe
                  ? pipe.name()
                  : listing.files().stream()
                      .filter(file -> file.hasOwnTypes(listing.settings()))
                      .findFirst()
                      .orElseThrow()
                      .path()
                      .toString()));
    }
    for (String file : listing.inputs().passedOver()) {
      notes.add(NoteKind.PASSED_OVER, file);
    }
  }

  /// An option about a column applies to the tables that have it, and there must be one.
  private void requireOptionsToApply() {
    List<String> unknown =
        new ArrayList<>(texts.isEmpty() ? List.of() : texts.getFirst().unknownToOptions());
    Set<String> columns = new LinkedHashSet<>();
    for (Contents text : texts) {
      unknown.retainAll(text.unknownToOptions());
      columns.addAll(text.columns());
    }
    if (!unknown.isEmpty()) {
      throw Failures.noSuchColumn("--type or --date-format", unknown.getFirst(), columns);
    }
  }

  /// Returns the files that the views read, as DuckDB will ask for them.
  List<String> paths() {
    List<String> paths = new ArrayList<>();
    for (View view : views.values()) {
      for (Path file : view.files()) {
        paths.add(file.toAbsolutePath().toString());
        paths.add(View.patternOf(file));
      }
    }
    return paths;
  }

  /// Returns the name of the only input and a colon, if that is Parquet, or else nothing.
  String soleParquetInput() {
    return texts.isEmpty() && parquetInputs.size() == 1
        ? Words.printable(parquetInputs.keySet().iterator().next() + ": ")
        : "";
  }

  /// @param read leaves out the files that the query skips
  void verifyChecksums(UnaryOperator<List<Path>> read) {
    for (Path file : read.apply(List.copyOf(parquetInputs.keySet()))) {
      PageChecksums.verify(file, requireNonNull(parquetInputs.get(file)));
    }
  }

  /// Returns the metadata of all the files, with the first value of each key.
  Map<String, String> metadata() {
    for (Path file : parsedFiles) {
      FooterReader.read(file, false).metadata().forEach(metadata::putIfAbsent);
    }
    return metadata;
  }

  @Override
  public void close() {
    temporary.forEach(ScratchFolder::remove);
    mapped.forEach(
        (scan, file) -> {
          scan.close();
          file.table().close();
        });
    mapped.clear();
  }
}
