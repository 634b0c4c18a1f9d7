package dev.inlay.query.internal.tables;

import dev.inlay.Format;
import dev.inlay.internal.arrow.ArrowCheck;
import dev.inlay.internal.arrow.ArrowField;
import dev.inlay.internal.arrow.MappedTable;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.common.SqlText;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.pipeline.InputFile;
import dev.inlay.internal.stored.StoredFormat;
import dev.inlay.internal.stored.StoredTable;
import dev.inlay.query.internal.duck.ArrowScan;
import dev.inlay.query.internal.sql.Needs;
import dev.inlay.query.internal.sql.SqlNames;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// An Arrow file that is read where it lies, with no copy in the cache.
///
/// @param table has the columns that are needed
record InPlace(StoredTable.Typed table, MappedTable mapped) {

  /// Returns null for any other input, and for a file that has to be decoded or retyped.
  static @Nullable InPlace open(Listing listing, Needs needs, Notes notes) {
    ReadSettings settings = listing.settings();
    InputFile file =
        listing.files().size() == 1 && !listing.hasPipe() ? listing.files().getFirst() : null;
    Format format =
        file == null || listing.inputs().needEngine(settings) ? null : file.binaryFormat(settings);
    if (file == null || (format != Format.ARROW && format != Format.ARROWS)) {
      return null;
    }
    Notes found = new Notes();
    StoredFormat.Request request =
        new StoredFormat.Request(
            file.path(),
            Words.printable(file.path().toString()),
            settings,
            needs::has,
            Long.MAX_VALUE,
            found);
    StoredTable.Typed table = (StoredTable.Typed) StoredFormat.of(format).open(request);
    if (table instanceof MappedTable mapped
        && mapped.isInPlace()
        && mapped.schema().children().stream().allMatch(ArrowCheck::knows)
        && hasSqlNames(mapped.schema())
        && SqlNames.of(table.names()).equals(table.names())) {
      notes.findings().addAll(found.findings());
      return new InPlace(table, mapped);
    }
    table.close();
    return null;
  }

  private static boolean hasSqlNames(ArrowField field) {
    List<String> names = field.children().stream().map(ArrowField::name).toList();
    return (!field.format().equals("+s") || SqlNames.of(names).equals(names))
        && field.children().stream().allMatch(InPlace::hasSqlNames);
  }

  /// Registers a scan under a name, and returns the view of it.
  View view(ArrowScan scan, String function, Needs needs) {
    StringJoiner select = new StringJoiner(", ", "SELECT ", " FROM ");
    for (String name : table.names()) {
      select.add(
          (needs.has(name) ? SqlText.name(name) : View.UNFORESEEN) + " AS " + SqlText.name(name));
    }
    if (mapped.schema().children().isEmpty()) {
      return new View(select + "range(" + scan.rows() + ")", List.of());
    }
    scan.register(function);
    return new View(select + function + "()", List.of());
  }
}
