package dev.inlay.internal.io;

import dev.inlay.internal.common.Failures;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.channels.FileLock;
import java.nio.channels.OverlappingFileLockException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ThreadLocalRandom;

/// A private folder that goes when it is closed or the process ends. Its owner holds a lock in it,
/// so that one left by a killed process is found and removed by the next.
public final class ScratchFolder implements AutoCloseable {
  private static final String PREFIX = "inlay-run-";
  private static final String LOCK = "lock";

  /// A folder has no lock only for a moment while it is made or removed.
  private static final long UNLOCKED_MILLIS = 60_000;

  /// Closing any channel on a file drops the process's lock on it, so these are never looked into.
  private static final Set<String> OWN = ConcurrentHashMap.newKeySet();

  private final Path folder;
  private final FileChannel lock;
  private final Thread removeOnSignal;
  private int handedOut;

  public ScratchFolder(Path parent) throws IOException {
    String name = PREFIX + Long.toHexString(ThreadLocalRandom.current().nextLong());
    OWN.add(name);
    folder = parent.toRealPath().resolve(name);
    Files.createDirectory(folder, ScratchFile.ownerOnly(folder, "rwx------"));
    Path unnamed = folder.resolve("new-" + LOCK);
    lock = FileChannel.open(unnamed, StandardOpenOption.CREATE_NEW, StandardOpenOption.WRITE);
    lock.lock();
    Files.move(unnamed, folder.resolve(LOCK));
    removeOnSignal = new Thread(() -> remove(folder), "inlay-clean-up");
    Runtime.getRuntime().addShutdownHook(removeOnSignal);
    removeAbandoned(parent);
  }

  private void removeAbandoned(Path parent) throws IOException {
    try (DirectoryStream<Path> all = Files.newDirectoryStream(parent)) {
      for (Path other : all) {
        String name = String.valueOf(other.getFileName());
        if (name.startsWith(PREFIX) && !OWN.contains(name) && isAbandoned(other)) {
          remove(other);
        }
      }
    }
  }

  private boolean isAbandoned(Path other) {
    try {
      if (!Files.isDirectory(other, LinkOption.NOFOLLOW_LINKS) || !hasOwnerOf(other)) {
        return false;
      }
      if (!Files.exists(other.resolve(LOCK))) {
        return Files.getLastModifiedTime(other).toMillis()
            < System.currentTimeMillis() - UNLOCKED_MILLIS;
      }
      try (FileChannel channel = FileChannel.open(other.resolve(LOCK), StandardOpenOption.WRITE);
          FileLock free = channel.tryLock()) {
        return free != null;
      }
    } catch (IOException | OverlappingFileLockException _) {
      return false;
    }
  }

  /// Whether a file belongs to the user who made this folder.
  public boolean hasOwnerOf(Path other) throws IOException {
    return Files.getOwner(other, LinkOption.NOFOLLOW_LINKS).equals(Files.getOwner(folder));
  }

  /// Returns a path in the folder that nothing has yet.
  public Path newPath(String ending) {
    return folder.resolve(handedOut++ + ending);
  }

  /// Removes a file or a tree as far as it can. What stays is for a later run to remove.
  public static void remove(Path path) {
    if (Files.isDirectory(path, LinkOption.NOFOLLOW_LINKS)) {
      empty(path);
    }
    try {
      Files.deleteIfExists(path);
    } catch (IOException _) {
      // Another process may be removing it too.
    }
  }

  static void empty(Path folder) {
    try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
      for (Path child : children) {
        remove(child);
      }
    } catch (IOException _) {
      // Another process may be removing it too.
    }
  }

  /// Makes one in the system's folder for temporary files.
  public static ScratchFolder temporary() {
    try {
      return new ScratchFolder(ScratchFile.temporaryFolder());
    } catch (IOException e) {
      throw Failures.io("write", "a temporary folder in " + ScratchFile.temporaryFolder(), e);
    }
  }

  /// Copies a stream to a new file in the folder, for a reader that needs one.
  public Path spool(InputStream stream, String name) {
    Path file = newPath("");
    try {
      Files.copy(stream, file);
      return file;
    } catch (IOException e) {
      throw Failures.io("spool", name, e);
    }
  }

  @Override
  public void close() {
    try (lock) {
      remove(folder);
      OWN.remove(String.valueOf(folder.getFileName()));
      Runtime.getRuntime().removeShutdownHook(removeOnSignal);
    } catch (IOException | IllegalStateException _) {
      // The process is ending, or the lock goes when it does.
    }
  }
}
