package dev.inlay.query.internal.tables;

import dev.inlay.internal.common.Json;
import dev.inlay.internal.common.SqlText;
import dev.inlay.query.internal.duck.Database;
import dev.inlay.query.internal.duck.EngineException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/// Finds the files of a table that a filter on its folders rules out. DuckDB tells only the filter.
final class SkippedFiles {
  private SkippedFiles() {}

  /// Returns the files that a query of one table reads, or all where its plan leaves a doubt.
  static List<Path> leave(List<Path> files, String query, Database database) {
    if (files.size() < 2) {
      return files;
    }
    try {
      List<Json> scans = new ArrayList<>();
      Json.parse(database.execute("EXPLAIN (FORMAT json) " + query).getFirst().getLast())
          .items()
          .forEach(step -> addScans(step, scans));
      String filter = scans.size() == 1 ? scans.getFirst().text("File Filters") : "";
      if (filter.isEmpty()) {
        return files;
      }
      List<String> paths = files.stream().map(file -> file.toAbsolutePath().toString()).toList();
      List<Path> left =
          database
              .execute(
                  "SELECT n FROM unnest("
                      + SqlText.list(paths)
                      + ") WITH ORDINALITY t("
                      + View.PATH
                      + ", n) WHERE "
                      + filter)
              .stream()
              .map(row -> files.get(Integer.parseInt(row.getFirst()) - 1))
              .toList();
      return scans.getFirst().text("Scanning Files").startsWith(left.size() + "/") ? left : files;
    } catch (EngineException _) {
      // If the fault is the query's own, running it will say where.
      return files;
    }
  }

  private static void addScans(Json step, List<Json> scans) {
    if (step.get("children").items().isEmpty()) {
      scans.add(step.get("extra_info"));
    }
    step.get("children").items().forEach(child -> addScans(child, scans));
  }
}
