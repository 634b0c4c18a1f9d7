package dev.inlay.internal.io;

import static java.util.Objects.requireNonNull;

import dev.inlay.InlayException;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/// A private folder beside a target, which goes when it is closed or the process ends. Nobody else
/// can read the drafts in it, and yet they have the permissions that the user's umask gives.
final class DraftFolder implements AutoCloseable {
  private static final int MOST_LINKS = 40;

  /// As the user named it.
  final Path named;

  /// With its symbolic links followed.
  final Path target;

  private final Path folder;
  private final Map<ScratchFile, Path> files = new HashMap<>();
  private final Thread removeOnSignal = new Thread(this::remove, "inlay-clean-up");
  private int handedOut;

  DraftFolder(Path named) {
    this.named = named;
    try {
      target = followLinks(named.toAbsolutePath());
      folder = target.resolveSibling(ScratchFile.unusedName());
      Files.createDirectory(folder, ScratchFile.ownerOnly(folder, "rwx------"));
    } catch (IOException e) {
      throw Failures.io("write", named, e);
    }
    Runtime.getRuntime().addShutdownHook(removeOnSignal);
  }

  private static Path followLinks(Path path) throws IOException {
    for (int links = 0; Files.isSymbolicLink(path); links++) {
      if (links == MOST_LINKS) {
        throw new IOException("its symbolic links form a loop");
      }
      path = path.resolveSibling(Files.readSymbolicLink(path));
    }
    return path;
  }

  static InlayException exists(Path named) {
    return Failures.io(Words.printable(named + " exists already. Add --overwrite to replace it."));
  }

  synchronized Path newPath() {
    return folder.resolve("draft" + handedOut++);
  }

  /// @param isDurable whether the file may become the output
  synchronized ScratchFile newFile(boolean isDurable) {
    Path path = newPath();
    ScratchFile file = ScratchFile.create(path, named.toString(), isDurable);
    files.put(file, path);
    return file;
  }

  synchronized Path pathOf(ScratchFile file) {
    return requireNonNull(files.get(file));
  }

  /// Gives what is about to replace the target the permissions that the target has.
  void copyPermissionsTo(Path draft) throws IOException {
    copyPermissions(target, draft);
  }

  /// The group and the owner go along as far as this user may give them.
  static void copyPermissions(Path from, Path to) throws IOException {
    if (!Files.exists(from) || !ScratchFile.hasPermissions(from)) {
      return;
    }
    Map<String, Object> old = Files.readAttributes(from, "unix:gid,uid,mode");
    for (String owner : List.of("gid", "uid")) {
      try {
        Files.setAttribute(to, "unix:" + owner, old.get(owner));
      } catch (FileSystemException _) {
        // Then it stays this user's, as any new file would be.
      }
    }
    Files.setAttribute(to, "unix:mode", old.get("mode"));
  }

  synchronized void empty() {
    files.keySet().forEach(ScratchFile::close);
    files.clear();
    ScratchFolder.empty(folder);
  }

  /// Workers may still be making files here. Moving the folder first takes their paths away.
  private synchronized void remove() {
    Path doomed = folder.resolveSibling(ScratchFile.unusedName());
    ScratchFolder.remove(folder.toFile().renameTo(doomed.toFile()) ? doomed : folder);
  }

  @Override
  public void close() {
    empty();
    ScratchFolder.remove(folder);
    try {
      Runtime.getRuntime().removeShutdownHook(removeOnSignal);
    } catch (IllegalStateException _) {
      // The process is ending, and the hook will find nothing left to remove.
    }
  }
}
