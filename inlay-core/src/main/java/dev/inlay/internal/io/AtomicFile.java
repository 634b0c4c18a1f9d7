package dev.inlay.internal.io;

import static java.util.Objects.requireNonNull;

import dev.inlay.InlayException;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.HashMap;
import java.util.Map;

/// A file that appears whole or not at all.
///
/// Drafts live in a private folder beside the target. So nobody else can read them, and yet they
/// have the permissions that the user's umask gives a new file.
final class AtomicFile implements Output {
  private static final int MOST_LINKS = 40;

  private final Path named;
  private final Path target;
  private final Path folder;
  private final boolean overwrite;
  private final Map<ScratchFile, Path> drafts = new HashMap<>();
  private final Thread cleanUpOnSignal = new Thread(this::discard, "inlay-clean-up");

  AtomicFile(Path named, boolean overwrite) {
    this.named = named;
    this.overwrite = overwrite;
    try {
      target = followLinks(named.toAbsolutePath());
      if (!overwrite && Files.exists(target)) {
        throw exists();
      }
      folder = target.resolveSibling(ScratchFile.unusedName());
      Files.createDirectory(folder, ScratchFile.ownerOnly(folder, "rwx------"));
    } catch (IOException e) {
      throw Failures.io("write", named, e);
    }
    Runtime.getRuntime().addShutdownHook(cleanUpOnSignal);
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

  private InlayException exists() {
    return Failures.io(Words.printable(named + " exists already. Add --overwrite to replace it."));
  }

  @Override
  public synchronized ScratchFile newDraft() {
    Path file = folder.resolve("draft" + drafts.size());
    try {
      FileChannel channel =
          FileChannel.open(
              file,
              StandardOpenOption.CREATE_NEW,
              StandardOpenOption.READ,
              StandardOpenOption.WRITE);
      ScratchFile draft = new ScratchFile(channel, named.toString(), true);
      drafts.put(draft, file);
      return draft;
    } catch (IOException e) {
      throw Failures.io("write", named, e);
    }
  }

  @Override
  public InOrder inOrder() {
    ScratchFile draft = newDraft();
    return new InOrder() {
      @Override
      public void write(byte[] bytes, int length) {
        draft.write(bytes, 0, length);
        draft.syncInBackground();
      }

      @Override
      public long publish() {
        AtomicFile.this.publish(draft);
        return draft.size();
      }
    };
  }

  @Override
  public synchronized void publish(ScratchFile draft) {
    Path file = requireNonNull(drafts.get(draft));
    try {
      draft.sync();
      draft.close();
      if (overwrite) {
        replace(file);
      } else {
        create(file);
      }
    } catch (FileAlreadyExistsException _) {
      throw exists();
    } catch (IOException e) {
      throw Failures.io("write", named, e);
    }
  }

  private void replace(Path file) throws IOException {
    if (Files.exists(target) && ScratchFile.hasPermissions(target)) {
      Files.setPosixFilePermissions(file, Files.getPosixFilePermissions(target));
    }
    Files.move(file, target, StandardCopyOption.ATOMIC_MOVE);
  }

  /// A link, unlike a rename, fails if another process has made the target meanwhile.
  private void create(Path file) throws IOException {
    try {
      Files.createLink(target, file);
    } catch (FileSystemException | UnsupportedOperationException _) {
      // FAT and some network drives have no links. A move still refuses a target that exists.
      Files.move(file, target);
    }
  }

  private synchronized void discard() {
    try {
      for (Path file : drafts.values()) {
        Files.deleteIfExists(file);
      }
      Files.deleteIfExists(folder);
    } catch (IOException e) {
      throw Failures.io("remove", folder, e);
    }
  }

  @Override
  public void close() {
    drafts.keySet().forEach(ScratchFile::close);
    discard();
    try {
      Runtime.getRuntime().removeShutdownHook(cleanUpOnSignal);
    } catch (IllegalStateException _) {
      // The process is ending, and the hook will find nothing left to remove.
    }
  }
}
