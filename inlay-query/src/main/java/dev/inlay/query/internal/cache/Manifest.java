package dev.inlay.query.internal.cache;

import dev.inlay.internal.common.Json;
import dev.inlay.internal.common.Words;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/// What a cached table was made from, and what it holds.
///
/// @param key the build of Inlay, the reading options and the inputs as named, in full
/// @param name the inputs as named, for people
/// @param files the files that those were
public record Manifest(
    String key, String name, List<String> files, List<String> stamp, Contents contents) {
  String toJson() {
    return new StringJoiner(",\n", "{", "}\n")
        .add("\"key\":" + Words.jsonString(key))
        .add("\"name\":" + Words.jsonString(name))
        .add("\"files\":" + Json.arrayOf(files))
        .add("\"stamp\":" + Json.arrayOf(stamp))
        .add("\"contents\":" + contents.toJson())
        .toString();
  }

  /// Returns null for a file that is gone, damaged, or not of this kind.
  static @Nullable Manifest read(Path file) {
    try {
      Json json = Json.parse(Files.readString(file));
      return new Manifest(
          json.text("key"),
          json.text("name"),
          json.texts("files"),
          json.texts("stamp"),
          Contents.of(json.get("contents")));
    } catch (IOException | IllegalArgumentException | JacksonException _) {
      return null;
    }
  }
}
