package dev.inlay.query.internal.cache;

import dev.inlay.Source;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.Version;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.pipeline.InputFile;
import dev.inlay.internal.pipeline.Wanted;
import dev.inlay.query.internal.common.Json;
import dev.inlay.query.internal.common.ScratchFolder;
import dev.inlay.query.internal.sql.Needs;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;

/// Text files as a table that is parsed once for each column that queries need.
public final class CachedText {
  private final Source source;
  private final List<Path> named;
  private final String name;
  private final String key;
  private final List<String> files = new ArrayList<>();

  public CachedText(Source source, List<Path> named) {
    this.source = source;
    this.named = named;
    List<String> absolute = new ArrayList<>();
    for (Path path : named) {
      absolute.add(path.toAbsolutePath().normalize().toString());
    }
    this.name = String.join(" ", absolute);
    this.key = Version.BUILD + " " + source.settings().fingerprint() + " " + Json.arrayOf(absolute);
  }

  /// Returns the table with at least the columns needed, from a shelf if it is there and current.
  public ParsedTable get(Shelf shelf, Needs needs, Notes notes) throws IOException {
    List<String> stamp = stamp();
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
      Path file = held.covers(needs) ? shelf.use(entry) : null;
      if (file != null) {
        return new ParsedTable(file, held);
      }
      // Scanning the text costs more than a few columns do, and one file keeps queries quick.
      columns.addAll(held.parsed());
    }
    Wanted wanted = needs.isAll() ? Wanted.ALL : Wanted.anyOf(columns);
    ParsedTable table =
        ParsedTable.of(source, wanted, shelf.newFile(), key, name, List.copyOf(files), stamp);
    if (!stamp().equals(stamp)) {
      ScratchFolder.remove(table.file());
      throw Failures.changedWhileRead(Words.printable(name));
    }
    try {
      shelf.store(table.manifest(), table.file());
    } catch (IOException e) {
      notes.add(NoteKind.NOT_CACHED, Words.printable(String.valueOf(e.getMessage())));
    }
    return table;
  }

  /// Lists the files anew, since one may have joined a folder.
  private List<String> stamp() {
    List<String> stamp = new ArrayList<>();
    List<InputFile> listed = InputFile.list(named, stamp);
    stamp.addAll(Stamp.of(listed));
    files.clear();
    for (InputFile file : listed) {
      files.add(file.path().toAbsolutePath().toString());
    }
    return stamp;
  }
}
