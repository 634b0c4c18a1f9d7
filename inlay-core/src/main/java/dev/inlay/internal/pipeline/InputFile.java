package dev.inlay.internal.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import java.io.IOException;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/// One file of a table.
///
/// @param folderValues the `key=value` folders between it and the folder that the user named
record InputFile(Path path, Map<String, String> folderValues) {
  /// What Hive and Spark write for null.
  private static final String NULL_FOLDER = "__HIVE_DEFAULT_PARTITION__";

  private static final Pattern NOT_DATA =
      Pattern.compile("(?is)_.*|(readme|licen[sc]e)(\\.(?!csv|tsv|json).*)?|.*\\.md");

  /// Lists the files in order. Within a folder, hidden files and markers like `_SUCCESS` are no
  /// data.
  ///
  /// @param passedOver takes the files left out that the user might have meant as data
  static List<InputFile> list(List<Path> named, List<String> passedOver) {
    if (named.isEmpty()) {
      throw Failures.usage("name at least one input.");
    }
    List<InputFile> files = new ArrayList<>();
    for (Path path : named) {
      int before = files.size();
      add(path, Map.of(), files, passedOver);
      if (files.size() == before) {
        throw Failures.badData(
            Words.printable(path.toString()), "the folder holds no files", "Check the path");
      }
    }
    return files;
  }

  private static void add(
      Path path, Map<String, String> folderValues, List<InputFile> files, List<String> passedOver) {
    if (!Files.isDirectory(path)) {
      files.add(new InputFile(path, folderValues));
      return;
    }
    List<Path> children;
    try (Stream<Path> listed = Files.list(path)) {
      children = listed.sorted().toList();
    } catch (IOException e) {
      throw Failures.io("read", path, e);
    }
    for (Path child : children) {
      String name = String.valueOf(child.getFileName());
      Map<String, String> values = new LinkedHashMap<>(folderValues);
      int equals = name.indexOf('=');
      if (equals > 0 && Files.isDirectory(child)) {
        String value = decode(name.substring(equals + 1));
        values.put(decode(name.substring(0, equals)), value.equals(NULL_FOLDER) ? "" : value);
      }
      if (!name.startsWith(".") && !(equals < 0 && NOT_DATA.matcher(name).matches())) {
        add(child, values, files, passedOver);
      } else if (!name.startsWith(".") && !name.equals("_SUCCESS")) {
        passedOver.add(Words.printable(child.toString()));
      }
    }
  }

  private static String decode(String name) {
    return URLDecoder.decode(
        name.replace("+", "%2B").replaceAll("%(?![0-9a-fA-F]{2})", "%25"), UTF_8);
  }

  /// Returns the size, or -1 for a pipe. A missing file is reported here, before any is read.
  long size() {
    try {
      BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
      return attributes.isRegularFile() ? attributes.size() : -1;
    } catch (IOException e) {
      throw Failures.io("read", path, e);
    }
  }
}
