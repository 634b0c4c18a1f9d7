package dev.inlay.internal.pipeline;

import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.PathMatcher;
import java.util.regex.PatternSyntaxException;
import org.jspecify.annotations.Nullable;

/// A path with wildcards: `*`, `?`, `[a-c]`, `{a,b}`, and `**` for any depth of folders.
///
/// @param folder the part before the first wildcard
/// @param depth how many levels below that a match can be
record Glob(Path folder, PathMatcher rest, int depth) {
  /// Returns null for a path that has no wildcard, or that names a file as it stands.
  static @Nullable Glob of(Path path) {
    int plain = 0;
    while (plain < path.getNameCount() && !hasWildcard(path.getName(plain).toString())) {
      plain++;
    }
    if (plain == path.getNameCount() || Files.exists(path, LinkOption.NOFOLLOW_LINKS)) {
      return null;
    }
    Path folder = path.getRoot() != null ? path.getRoot() : Path.of("");
    String rest = path.subpath(plain, path.getNameCount()).toString();
    try {
      return new Glob(
          plain == 0 ? folder : folder.resolve(path.subpath(0, plain)),
          path.getFileSystem().getPathMatcher("glob:" + rest.replace("**/", "{,**/}")),
          rest.contains("**") ? Integer.MAX_VALUE : path.getNameCount() - plain);
    } catch (PatternSyntaxException _) {
      return null;
    }
  }

  private static boolean hasWildcard(String name) {
    return name.contains("*") || name.contains("?") || name.contains("[") || name.contains("{");
  }

  boolean matches(Path path) {
    return rest.matches(folder.relativize(path));
  }
}
