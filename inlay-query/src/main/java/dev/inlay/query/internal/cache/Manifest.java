package dev.inlay.query.internal.cache;

import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.Words;
import dev.inlay.query.internal.common.Json;
import dev.inlay.query.internal.sql.Needs;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/// What a parsed table was made from, and what it holds.
///
/// @param key the build of Inlay, the reading options and the inputs as named, in full
/// @param name the inputs as named, for people
/// @param files the files that those were
/// @param columns every column of the table
/// @param parsed the columns that the Parquet file has
public record Manifest(
    String key,
    String name,
    List<String> files,
    List<String> stamp,
    long rows,
    long bytes,
    List<String> columns,
    List<String> parsed,
    List<Notes.Finding> findings) {
  String toJson() {
    StringJoiner found = new StringJoiner(",", "[", "]");
    for (Notes.Finding finding : findings) {
      String column = finding.column() == null ? "null" : Words.jsonString(finding.column());
      found.add(
          "{\"kind\":\""
              + finding.kind()
              + "\",\"column\":"
              + column
              + ",\"detail\":"
              + Words.jsonString(finding.detail())
              + "}");
    }
    return new StringJoiner(",\n", "{", "}\n")
        .add("\"key\":" + Words.jsonString(key))
        .add("\"name\":" + Words.jsonString(name))
        .add("\"files\":" + Json.arrayOf(files))
        .add("\"stamp\":" + Json.arrayOf(stamp))
        .add("\"rows\":" + rows)
        .add("\"bytes\":" + bytes)
        .add("\"columns\":" + Json.arrayOf(columns))
        .add("\"parsed\":" + Json.arrayOf(parsed))
        .add("\"findings\":" + found)
        .toString();
  }

  /// Returns null for a file that is gone, damaged, or not of this kind.
  static @Nullable Manifest read(Path file) {
    try {
      Json json = Json.parse(Files.readString(file));
      List<Notes.Finding> findings = new ArrayList<>();
      for (Json finding : json.get("findings").items()) {
        String column = finding.has("column") ? finding.text("column") : null;
        findings.add(
            new Notes.Finding(
                NoteKind.valueOf(finding.text("kind")), column, finding.text("detail")));
      }
      return new Manifest(
          json.text("key"),
          json.text("name"),
          json.texts("files"),
          json.texts("stamp"),
          Long.parseLong(json.text("rows")),
          Long.parseLong(json.text("bytes")),
          json.texts("columns"),
          json.texts("parsed"),
          findings);
    } catch (IOException | IllegalArgumentException | JacksonException _) {
      return null;
    }
  }

  boolean covers(Needs needs) {
    Set<String> held = new HashSet<>(parsed);
    for (String column : columns) {
      if (needs.has(column) && !held.contains(column)) {
        return false;
      }
    }
    return true;
  }
}
