package dev.inlay.query.internal.cache;

import dev.inlay.Source;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Json;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.Version;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.pipeline.InputFile;
import dev.inlay.internal.pipeline.Inputs;
import dev.inlay.internal.pipeline.Wanted;
import dev.inlay.query.internal.sql.Needs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/// Files other than Parquet, as a table that is parsed once for each column that queries need.
public final class CachedText {
  private final Source source;
  private final Inputs.Listed listed;
  private final String name;
  private final String key;

  public CachedText(Source source, Inputs.Listed listed) {
    this.source = source;
    this.listed = listed;
    List<String> absolute = new ArrayList<>();
    for (Path path : listed.paths()) {
      absolute.add(path.toAbsolutePath().normalize().toString());
    }
    this.name = String.join(" ", absolute);
    this.key =
        Version.BUILD
            + " "
            + source.settings().fingerprint()
            + " "
            + Json.arrayOf(absolute)
            + (source.settings().filenameColumn() == null ? "" : listed.paths());
  }

  /// Returns the table with at least the columns needed, from a shelf if it is there and current.
  public ParsedTable get(Shelf shelf, Needs needs, Notes notes) throws IOException {
    List<String> stamp = stampOf(listed);
    Set<String> columns = new TreeSet<>(needs.names());
    for (Shelf.Entry entry : shelf.entries()) {
      Manifest held = entry.manifest();
      if (!held.key().equals(key)) {
        continue;
      }
      if (!held.stamp().equals(stamp)) {
        shelf.drop(entry.folder());
        continue;
      }
      Path file = held.contents().covers(needs) ? shelf.use(entry) : null;
      if (file != null) {
        return new ParsedTable(file, held.contents());
      }
      // Scanning the text costs more than a few columns do, and one file keeps queries quick.
      columns.addAll(held.contents().parsed());
    }
    Stamp.secure(listed.files());
    ParsedTable table =
        ParsedTable.of(source, needs.isAll() ? Wanted.ALL : Wanted.anyOf(columns), shelf.newFile());
    if (!table.contents().covers(needs)) {
      // The query has a name that SQL alone gives a column.
      table = ParsedTable.of(source, Wanted.ALL, table.file());
    }
    requireUnchanged(stamp);
    store(table, stamp, shelf, notes);
    return table;
  }

  /// Lists the files anew, since one may have joined a folder.
  private void requireUnchanged(List<String> stamp) {
    if (!stampOf(new Inputs.Named(listed.paths()).listed()).equals(stamp)) {
      throw Failures.changedWhileRead(Words.printable(name));
    }
  }

  private static List<String> stampOf(Inputs.Listed inputs) {
    List<String> stamp = new ArrayList<>(inputs.passedOver());
    stamp.addAll(Stamp.of(inputs.files()));
    return stamp;
  }

  private void store(ParsedTable table, List<String> stamp, Shelf shelf, Notes notes) {
    List<String> paths = new ArrayList<>();
    for (InputFile file : listed.files()) {
      paths.add(file.path().toAbsolutePath().toString());
    }
    try {
      shelf.store(new Manifest(key, name, paths, stamp, table.contents()), table.file());
    } catch (IOException e) {
      notes.add(NoteKind.NOT_CACHED, Words.printable(String.valueOf(e.getMessage())));
    }
  }
}
