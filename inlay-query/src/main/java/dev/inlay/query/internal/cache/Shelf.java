package dev.inlay.query.internal.cache;

import dev.inlay.internal.io.ScratchFile;
import dev.inlay.internal.io.ScratchFolder;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/// A private folder of parsed tables, which any number of processes may share.
///
/// An entry is a folder with a Parquet file and its manifest. It arrives and leaves by one rename
/// and never changes between, so no lock is needed and a kill leaves no half entry. A query reads
/// the file through a link of its own, which outlasts the entry.
public final class Shelf implements AutoCloseable {
  private static final String PREFIX = "table-";
  private static final String DATA = "data.parquet";
  private static final String MANIFEST = "manifest.json";

  public record Entry(Path folder, Manifest manifest, long lastUsedMillis) {}

  private final Path root;
  private final long mostBytes;
  private final ScratchFolder scratch;

  public Shelf(Path root, long mostBytes) throws IOException {
    this.root =
        Files.createDirectories(root, ScratchFile.ownerOnly(root, "rwx------")).toRealPath();
    this.mostBytes = mostBytes;
    this.scratch = new ScratchFolder(this.root);
    if (!scratch.hasOwnerOf(this.root)) {
      scratch.close();
      throw new IOException("it belongs to another user");
    }
    if (ScratchFile.hasPermissions(root)) {
      Files.setPosixFilePermissions(root, PosixFilePermissions.fromString("rwx------"));
    }
  }

  /// Returns the entries, the last used first. Drops those that are damaged or whose source is
  /// gone.
  public List<Entry> entries() throws IOException {
    List<Entry> entries = new ArrayList<>();
    try (DirectoryStream<Path> all = Files.newDirectoryStream(root)) {
      for (Path folder : all) {
        if (String.valueOf(folder.getFileName()).startsWith(PREFIX)) {
          Entry entry = read(folder);
          if (entry == null) {
            drop(folder);
          } else {
            entries.add(entry);
          }
        }
      }
    }
    entries.sort((left, right) -> Long.compare(right.lastUsedMillis, left.lastUsedMillis));
    return entries;
  }

  private static @Nullable Entry read(Path folder) {
    Manifest manifest = Manifest.read(folder.resolve(MANIFEST));
    try {
      if (manifest == null || Files.size(folder.resolve(DATA)) != manifest.contents().bytes()) {
        return null;
      }
      for (String file : manifest.files()) {
        if (!Files.exists(Path.of(file))) {
          return null;
        }
      }
      return new Entry(folder, manifest, Files.getLastModifiedTime(folder).toMillis());
    } catch (IOException | InvalidPathException _) {
      return null;
    }
  }

  /// Returns a path for a Parquet file that may be stored, or else is the caller's to remove.
  Path newFile() {
    return scratch.newPath(".parquet");
  }

  /// Returns the caller's own link to an entry's file, or null if the entry has just been dropped.
  @Nullable Path use(Entry entry) throws IOException {
    Path own = newFile();
    try {
      Files.setLastModifiedTime(entry.folder, FileTime.from(Instant.now()));
      share(entry.folder.resolve(DATA), own);
      return own;
    } catch (NoSuchFileException _) {
      return null;
    }
  }

  private static void share(Path file, Path alias) throws IOException {
    try {
      Files.createLink(alias, file);
    } catch (FileSystemException | UnsupportedOperationException _) {
      // FAT and some network drives have no links.
      Files.copy(file, alias);
    }
  }

  /// Adds an entry in place of any with its key, and drops the least recently used beyond the cap.
  ///
  /// @param file stays the caller's
  void store(Manifest manifest, Path file) throws IOException {
    if (manifest.contents().bytes() > mostBytes) {
      throw new IOException("the table is larger than the cache may be");
    }
    long total = manifest.contents().bytes();
    for (Entry other : entries()) {
      boolean replaced = other.manifest.key().equals(manifest.key());
      total += replaced ? 0 : other.manifest.contents().bytes();
      if (replaced || total > mostBytes) {
        drop(other.folder);
      }
    }
    Path draft = Files.createDirectory(scratch.newPath(""));
    share(file, draft.resolve(DATA));
    Files.writeString(draft.resolve(MANIFEST), manifest.toJson());
    Files.setLastModifiedTime(draft, FileTime.from(Instant.now()));
    Path entry = root.resolve(PREFIX + Long.toHexString(ThreadLocalRandom.current().nextLong()));
    Files.move(draft, entry, StandardCopyOption.ATOMIC_MOVE);
  }

  public void drop(Path entry) throws IOException {
    try {
      ScratchFolder.remove(Files.move(entry, scratch.newPath(""), StandardCopyOption.ATOMIC_MOVE));
    } catch (NoSuchFileException _) {
      // Another process was first.
    }
  }

  @Override
  public void close() {
    scratch.close();
  }
}
