package dev.inlay.query.internal.edit;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.dataset.HiveNames;
import dev.inlay.internal.io.AtomicFolder;
import dev.inlay.internal.io.Output;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// The next state of a folder: the files that an edit writes, and links to all the others. It takes
/// the folder's place in one step.
final class FolderDraft implements AutoCloseable {
  private final Editing editing;
  private final AtomicFolder output;
  private final Path draft;

  // Relative to the folder.
  private final Set<Path> replaced = new HashSet<>();
  private final List<Path> emptied = new ArrayList<>();
  private int added;

  FolderDraft(Editing editing) {
    if (editing.destination instanceof Destination.Copy copy
        && copy.path()
            .toAbsolutePath()
            .normalize()
            .startsWith(editing.path.toAbsolutePath().normalize())) {
      throw Failures.usage("-o names a place inside the table. Write elsewhere.");
    }
    this.editing = editing;
    this.output =
        new AtomicFolder(
            editing.isDry() ? editing.context.store().newPath("") : editing.target(),
            editing.overwrites(),
            editing.isInPlace() ? null : HiveNames::isOfDataset);
    this.draft = output.newDraft();
  }

  Output replace(Path file) {
    try {
      if (!editing
          .path
          .resolve(file)
          .toRealPath()
          .equals(editing.path.toRealPath().resolve(file))) {
        throw Failures.usage(
            Words.printable(
                editing.path.resolve(file)
                    + " is reached through a symbolic link, which the edit would cut. Edit it where"
                    + " it lies."));
      }
    } catch (IOException e) {
      throw Failures.io("read", file, e);
    }
    replaced.add(file);
    return open(file);
  }

  /// Opens a new file in a folder, under a name that comes after the usual ones there.
  Output add(Path folder) {
    added++;
    int number = 0;
    while (Files.exists(
            editing.path.resolve(folder).resolve(HiveNames.part(number, ".parquet")),
            LinkOption.NOFOLLOW_LINKS)
        || Files.exists(draft.resolve(folder).resolve(HiveNames.part(number, ".parquet")))) {
      number++;
    }
    return open(folder.resolve(HiveNames.part(number, ".parquet")));
  }

  private Output open(Path file) {
    try {
      Files.createDirectories(draft.resolve(file).getParent());
    } catch (IOException e) {
      throw output.failure(e);
    }
    return output.newMember(draft.resolve(file));
  }

  void markEmpty(Path file) {
    emptied.add(file);
  }

  /// @param files how many the table had
  void publish(int files) {
    if (editing.isDry()) {
      return;
    }
    output.publish(
        draft,
        () -> {
          // Linking changes the files' stamps.
          editing.requireUnchanged();
          try {
            takeOver(Path.of(""));
            // A table of no rows keeps a file, which tells its columns.
            removeEmptied(
                emptied.subList(emptied.size() == files && added == 0 ? 1 : 0, emptied.size()));
          } catch (IOException e) {
            throw output.failure(e);
          }
        });
  }

  private void takeOver(Path relative) throws IOException {
    Path from = editing.path.resolve(relative);
    Path to = draft.resolve(relative);
    if (relative.toString().isEmpty() || Files.isDirectory(from, LinkOption.NOFOLLOW_LINKS)) {
      Files.createDirectories(to);
      try (DirectoryStream<Path> children = Files.newDirectoryStream(from)) {
        for (Path child : children) {
          takeOver(relative.resolve(child.getFileName()));
        }
      }
      AtomicFolder.copyPermissions(from, to);
    } else if (replaced.contains(relative)) {
      AtomicFolder.copyPermissions(from, to);
    } else if (!isStale(relative)) {
      share(from, to);
    }
  }

  /// Hadoop's checksum of a file that has changed, or a summary of all the footers.
  private boolean isStale(Path file) {
    String name = String.valueOf(file.getFileName());
    boolean isSummary =
        name.equals("_metadata") || (name.equals("_common_metadata") && editing.changes.reshapes());
    if (isSummary) {
      editing.notes.add(NoteKind.METADATA_LEFT, name);
    }
    return isSummary
        || (name.startsWith(".")
            && name.endsWith(".crc")
            && name.length() > 5
            && replaced.contains(file.resolveSibling(name.substring(1, name.length() - 4))));
  }

  private void share(Path from, Path to) throws IOException {
    try {
      if (editing.isInPlace() && !Files.isSymbolicLink(from)) {
        Files.createLink(to, from);
        return;
      }
    } catch (FileSystemException | UnsupportedOperationException _) {
      // FAT and some network drives have no links.
    }
    Files.copy(from, to, StandardCopyOption.COPY_ATTRIBUTES, LinkOption.NOFOLLOW_LINKS);
  }

  private void removeEmptied(List<Path> files) throws IOException {
    for (Path file : files) {
      Files.delete(draft.resolve(file));
      Path folder = file.getParent();
      while (folder != null && draft.resolve(folder).toFile().delete()) {
        folder = folder.getParent();
      }
    }
  }

  @Override
  public void close() {
    output.close();
  }
}
