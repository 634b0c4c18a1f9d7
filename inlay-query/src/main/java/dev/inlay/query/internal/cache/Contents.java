package dev.inlay.query.internal.cache;

import dev.inlay.Conversion;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Json;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.pipeline.Parsed;
import dev.inlay.query.internal.sql.Needs;
import dev.inlay.query.internal.sql.SqlNames;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.StringJoiner;

/// What parsing a text table gave.
///
/// @param bytes the size of the Parquet file
/// @param columns every column of the table
/// @param parsed the columns that the Parquet file has
/// @param unknownToOptions the columns that options name and the table lacks
public record Contents(
    long rows,
    long bytes,
    List<String> columns,
    List<String> parsed,
    List<String> unknownToOptions,
    List<Notes.Finding> findings) {
  static Contents of(Parsed table) {
    Conversion done = table.conversion();

    return new Contents(
        done.rows(),
        done.bytesWritten(),
        table.names(),
        ColumnNames.of(done.schema().columns()),
        table.unknownToOptions(),
        table.findings());
  }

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
    return new StringJoiner(",\n", "{", "}")
        .add("\"rows\":" + rows)
        .add("\"bytes\":" + bytes)
        .add("\"columns\":" + Json.arrayOf(columns))
        .add("\"parsed\":" + Json.arrayOf(parsed))
        .add("\"unknown\":" + Json.arrayOf(unknownToOptions))
        .add("\"findings\":" + found)
        .toString();
  }

  static Contents of(Json json) {
    List<Notes.Finding> findings = new ArrayList<>();
    for (Json finding : json.get("findings").items()) {
      String column = finding.has("column") ? finding.text("column") : null;
      findings.add(
          new Notes.Finding(
              NoteKind.valueOf(finding.text("kind")), column, finding.text("detail")));
    }
    return new Contents(
        Long.parseLong(json.text("rows")),
        Long.parseLong(json.text("bytes")),
        json.texts("columns"),
        json.texts("parsed"),
        json.texts("unknown"),
        findings);
  }

  boolean covers(Needs needs) {
    Set<String> held = new HashSet<>(parsed);
    List<String> names = SqlNames.of(columns);
    for (int i = 0; i < names.size(); i++) {
      if (needs.has(names.get(i)) && !held.contains(columns.get(i))) {
        return false;
      }
    }
    return true;
  }
}
