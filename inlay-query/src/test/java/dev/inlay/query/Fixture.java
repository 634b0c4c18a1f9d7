package dev.inlay.query;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.io.TempDir;

/// A folder of files, and a workspace with a cache of its own.
abstract class Fixture {
  @TempDir Path folder;
  Cache cache;
  Workspace tables;

  @BeforeEach
  void open() {
    cache = Cache.at(folder.resolve("cache"), 1 << 30);
    tables = Workspace.builder().cache(cache).open();
  }

  @AfterEach
  void close() {
    tables.close();
  }

  Path write(String name, String text) throws IOException {
    Files.createDirectories(folder.resolve(name).getParent());
    return Files.writeString(folder.resolve(name), text);
  }

  /// Runs a query in which `@` is the folder.
  List<String> sql(String query, Object... parameters) {
    return rows(tables.sql(query.replace("@", folder + "/"), parameters));
  }

  static List<String> rows(Table table) {
    List<String> all = new ArrayList<>();
    try (Rows rows = table.rows()) {
      rows.forEach(row -> all.add(row.toString()));
    }
    return all;
  }
}
