package dev.inlay.internal.pipeline;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.Format;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import java.io.IOException;
import java.io.InputStream;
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
public record InputFile(Path path, Map<String, String> folderValues) {
  /// What Hive and Spark write for null.
  private static final String NULL_FOLDER = "__HIVE_DEFAULT_PARTITION__";

  private static final Pattern NOT_DATA =
      Pattern.compile("(?is)_.*|(readme|licen[sc]e)(\\.(?!csv|tsv|json).*)?|.*\\.md");

  /// Lists the files in order. Within a folder, hidden files and markers like `_SUCCESS` are no
  /// data.
  ///
  /// @param passedOver takes the files left out that the user might have meant as data
  public static List<InputFile> list(List<Path> named, List<String> passedOver) {
    if (named.isEmpty()) {
      throw Failures.usage("name at least one input.");
    }
    List<InputFile> files = new ArrayList<>();
    for (Path path : named) {
      int before = files.size();
      Glob glob = Glob.of(path);
      if (glob == null) {
        new InputFile(path, Map.of()).addTo(files, passedOver);
      } else if (Files.isDirectory(glob.folder())) {
        new InputFile(glob.folder(), Map.of()).addMatches(glob, glob.depth(), files, passedOver);
      }
      if (files.size() == before) {
        throw Failures.badData(
            Words.printable(path.toString()),
            glob == null ? "the folder holds no files" : "no file matches",
            "Check the path");
      }
    }
    return files;
  }

  private void addTo(List<InputFile> files, List<String> passedOver) {
    if (!Files.isDirectory(path)) {
      files.add(this);
      return;
    }
    for (InputFile child : children()) {
      child.addIfData(files, passedOver);
    }
  }

  private void addMatches(Glob glob, int depth, List<InputFile> files, List<String> passedOver) {
    for (InputFile child : children()) {
      if (glob.matches(child.path)) {
        child.addIfData(files, passedOver);
      } else if (depth > 1 && Files.isDirectory(child.path) && child.isData()) {
        child.addMatches(glob, depth - 1, files, passedOver);
      }
    }
  }

  private void addIfData(List<InputFile> files, List<String> passedOver) {
    if (isData()) {
      addTo(files, passedOver);
    } else if (!name().startsWith(".") && !name().equals("_SUCCESS")) {
      passedOver.add(Words.printable(path.toString()));
    }
  }

  private boolean isData() {
    return !name().startsWith(".") && (name().contains("=") || !NOT_DATA.matcher(name()).matches());
  }

  private String name() {
    return String.valueOf(path.getFileName());
  }

  private List<InputFile> children() {
    List<InputFile> children = new ArrayList<>();
    try (Stream<Path> listed = Files.list(path)) {
      for (Path child : listed.sorted().toList()) {
        String name = String.valueOf(child.getFileName());
        Map<String, String> values = new LinkedHashMap<>(folderValues);
        int equals = name.indexOf('=');
        if (equals > 0 && Files.isDirectory(child)) {
          String value = decode(name.substring(equals + 1));
          values.put(decode(name.substring(0, equals)), value.equals(NULL_FOLDER) ? "" : value);
        }
        children.add(new InputFile(child, values));
      }
    } catch (IOException e) {
      throw Failures.io("read", path, e);
    }
    return children;
  }

  private static String decode(String name) {
    return URLDecoder.decode(
        name.replace("+", "%2B").replaceAll("%(?![0-9a-fA-F]{2})", "%25"), UTF_8);
  }

  /// Returns the size, or -1 for a pipe. A missing file is reported here, before any is read.
  public long size() {
    try {
      BasicFileAttributes attributes = Files.readAttributes(path, BasicFileAttributes.class);
      return attributes.isRegularFile() ? attributes.size() : -1;
    } catch (IOException e) {
      throw Failures.io("read", path, e);
    }
  }

  /// Goes by the name or the content. A pipe cannot be looked into without using it up.
  public boolean isParquet() {
    if (Format.ofOutput(name()) == Format.PARQUET) {
      return true;
    }
    if (size() < 0) {
      return false;
    }
    try (InputStream in = Files.newInputStream(path)) {
      return Inputs.Streamed.of(in, path.toString()).startsLikeParquet();
    } catch (IOException e) {
      throw Failures.io("read", path, e);
    }
  }

  /// Whether writing to a path would replace this file.
  public boolean isAt(Path other) {
    try {
      return (Files.exists(path) && Files.exists(other))
          ? Files.isRegularFile(path) && Files.isSameFile(path, other)
          : path.toAbsolutePath().normalize().equals(other.toAbsolutePath().normalize());
    } catch (IOException e) {
      throw Failures.io("read", path, e);
    }
  }

  public static void requireNoneAt(Path output, List<InputFile> files) {
    for (InputFile file : files) {
      if (file.isAt(output)) {
        throw Failures.usage(
            Words.printable(output + " is an input, and would be lost. Write to another file."));
      }
    }
  }
}
