package dev.inlay.internal.pipeline;

import dev.inlay.Format;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.FixedLayout;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.common.SchemaFile;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.dataset.HiveNames;
import dev.inlay.internal.io.Codec;
import dev.inlay.internal.io.SchemaBeside;
import java.io.IOException;
import java.io.InputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/// One file of a table.
///
/// @param folderValues the `key=value` folders between it and the folder that the user named
public record InputFile(Path path, Map<String, @Nullable String> folderValues) {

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
    if (name().endsWith(FixedLayout.SUFFIX)
        && Files.exists(
            path.resolveSibling(
                name().replaceFirst(Pattern.quote(FixedLayout.SUFFIX) + "$", "")))) {
      return;
    }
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
        Map<String, @Nullable String> values = new LinkedHashMap<>(folderValues);
        int equals = name.indexOf('=');
        if (equals > 0 && Files.isDirectory(child)) {
          String value = name.substring(equals + 1);
          values.put(
              HiveNames.unescape(name.substring(0, equals)),
              value.equals(HiveNames.NULL) ? null : HiveNames.unescape(value));
        }
        children.add(new InputFile(child, values));
      }
    } catch (IOException e) {
      throw Failures.io("read", path, e);
    }
    return children;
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

  /// Returns null for text. A pipe cannot be looked into without using it up.
  public @Nullable Format binaryFormat(ReadSettings settings) {
    try (InputStream in = size() < 0 ? InputStream.nullInputStream() : Files.newInputStream(path)) {
      return Signature.formatOf(in.readNBytes(Signature.BYTES), name(), settings.format());
    } catch (IOException e) {
      throw Failures.io("read", path, e);
    }
  }

  /// Whether the file settles the types of its columns, which text leaves to all of a table's
  /// values.
  public boolean hasOwnTypes(ReadSettings settings) {
    Format format = binaryFormat(settings);
    return format != null ? format != Format.XLSX : schemaBeside(settings) != null;
  }

  /// Returns the schema file that gives the layout of fixed-width text, where no option does.
  public @Nullable Path schemaBeside(ReadSettings settings) {
    boolean applies =
        settings.fixed().widths().isEmpty()
            && Formats.mayBeFixed(Codec.innerExtension(name()), settings);
    Path beside = applies ? SchemaBeside.current(path) : null;
    return beside != null
            && Files.isRegularFile(beside)
            && !SchemaFile.read(beside).isEmpty()
            && SchemaFile.readLayout(beside).recorded() != null
        ? beside
        : null;
  }

  /// Returns the files beside this one that may be part of what it holds.
  public List<Path> companions() {
    List<Path> found = new ArrayList<>();
    for (String suffix : List.of(FixedLayout.SUFFIX, "-wal")) {
      if (Path.of(path + suffix).toFile().length() > 0) {
        found.add(Path.of(path + suffix));
      }
    }
    return found;
  }

  /// Whether writing to a path would replace this file, or a folder that it is in.
  public boolean isAt(Path other) {
    try {
      if (Files.isDirectory(other)) {
        Path folder =
            Files.isRegularFile(path) ? path.toRealPath() : path.toAbsolutePath().normalize();
        return folder.startsWith(other.toRealPath());
      }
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
            Words.printable(
                output + " is an input or holds one, which would be lost. Write elsewhere."));
      }
    }
  }
}
