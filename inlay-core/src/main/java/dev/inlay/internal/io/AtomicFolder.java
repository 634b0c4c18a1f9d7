package dev.inlay.internal.io;

import static java.util.Objects.requireNonNull;

import dev.inlay.InlayException;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutorService;
import java.util.concurrent.Executors;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/// A folder of files that appears whole or not at all.
public final class AtomicFolder implements AutoCloseable {
  /// Syncs that wait side by side share one commit of the file system's journal.
  private static final int SYNC_THREADS = 16;

  private final DraftFolder drafts;
  private final boolean overwrite;
  private final @Nullable Predicate<Path> isReplaceable;
  private final ExecutorService syncs =
      Executors.newFixedThreadPool(
          SYNC_THREADS, Thread.ofPlatform().daemon().name("inlay-sync").factory());
  private volatile @Nullable IOException failedSync;

  /// Refuses a target that may not be replaced.
  ///
  /// @param isReplaceable whether a file or folder inside an existing target may be deleted; null
  ///   where the draft takes over all that is there
  public AtomicFolder(Path named, boolean overwrite, @Nullable Predicate<Path> isReplaceable) {
    this.overwrite = overwrite;
    this.isReplaceable = isReplaceable;
    requireReplaceable(named);
    // A name such as `.` has no sibling until it is resolved.
    boolean isRelative = named.endsWith(".") || named.endsWith("..") || named.toString().isEmpty();
    this.drafts = new DraftFolder(isRelative ? named.toAbsolutePath().normalize() : named);
  }

  private void requireReplaceable(Path named) {
    if (Files.isDirectory(named) && isReplaceable != null) {
      requireReplaceableWithin(named, named);
    } else if (Files.exists(named) && !Files.isDirectory(named)) {
      throw Failures.io(
          Words.printable(
              named
                  + " is a file, and the output is a folder. Remove it, or choose another name."));
    }
  }

  private void requireReplaceableWithin(Path folder, Path named) {
    try (DirectoryStream<Path> children = Files.newDirectoryStream(folder)) {
      for (Path child : children) {
        if (Files.isSymbolicLink(child) || !requireNonNull(isReplaceable).test(child)) {
          throw Failures.io(
              Words.printable(
                  named
                      + " exists and holds "
                      + child
                      + ", which is no part of a dataset as Inlay writes it, so not even"
                      + " --overwrite replaces it. Name a new folder."));
        }
        if (Files.isDirectory(child)) {
          requireReplaceableWithin(child, named);
        }
        if (!overwrite) {
          throw DraftFolder.exists(named);
        }
      }
    } catch (IOException e) {
      throw Failures.io("read", folder, e);
    }
  }

  /// Makes an empty folder that may become the output.
  public Path newDraft() {
    try {
      return Files.createDirectory(drafts.newPath());
    } catch (IOException e) {
      throw failure(e);
    }
  }

  public ScratchFile newScratch() {
    return drafts.newFile(false);
  }

  /// Opens a file inside a draft.
  public Member newMember(Path file) {
    return new Member(file);
  }

  public InlayException failure(IOException cause) {
    return Failures.io("write", drafts.named, cause);
  }

  /// Puts a draft whose files have all been published in the target's place.
  public void publish(Path draft) {
    publish(draft, () -> {});
  }

  /// The same, with a step once the files are on the disk, which may fail.
  public void publish(Path draft, Runnable lastStep) {
    syncs.close();
    IOException failed = failedSync;
    if (failed != null) {
      throw failure(failed);
    }
    if (Thread.currentThread().isInterrupted()) {
      throw new CancellationException("interrupted");
    }
    lastStep.run();
    requireReplaceable(drafts.named);
    try {
      drafts.copyPermissionsTo(draft);
      swapIn(draft);
    } catch (IOException e) {
      throw failure(e);
    }
  }

  /// Where the system cannot exchange two folders, the old one steps aside first. The lock keeps a
  /// signal from removing both between the two steps.
  private void swapIn(Path draft) throws IOException {
    synchronized (drafts) {
      if (Files.exists(drafts.target) && Libc.exchange(draft, drafts.target)) {
        return;
      }
      Path old = drafts.newPath();
      if (Files.exists(drafts.target)) {
        Files.move(drafts.target, old, StandardCopyOption.ATOMIC_MOVE);
      }
      try {
        Files.move(draft, drafts.target, StandardCopyOption.ATOMIC_MOVE);
      } finally {
        if (Files.exists(old) && !Files.exists(drafts.target)) {
          Files.move(old, drafts.target, StandardCopyOption.ATOMIC_MOVE);
        }
      }
    }
  }

  /// Gives something in a draft the permissions of what it takes the place of.
  public static void copyPermissions(Path from, Path to) throws IOException {
    DraftFolder.copyPermissions(from, to);
  }

  /// Drops every draft and scratch file so far.
  public void discard() {
    drafts.empty();
  }

  @Override
  public void close() {
    syncs.shutdownNow();
    drafts.close();
  }

  /// One file of the folder. It is written in its place, as nobody can see that yet.
  public final class Member implements Output {
    private final Path file;
    private final List<ScratchFile> open = new ArrayList<>();

    private Member(Path file) {
      this.file = file;
    }

    /// Returns the bytes that have gone to its draft and scratch files.
    public long size() {
      long size = 0;
      for (ScratchFile each : open) {
        size += each.size();
      }
      return size;
    }

    @Override
    public ScratchFile newDraft() {
      open.add(ScratchFile.create(file, drafts.named.toString(), true));
      return open.getLast();
    }

    @Override
    public ScratchFile newScratch() {
      open.add(ScratchFile.unnamed(drafts.newPath(), drafts.named.toString()));
      return open.getLast();
    }

    @Override
    public Path newPath() {
      return file;
    }

    @Override
    public void publish(ScratchFile draft) {
      draft.awaitSync();
      publish(file);
    }

    @Override
    public long publish(Path draft) {
      syncs.execute(this::sync);
      return draft.toFile().length();
    }

    private void sync() {
      try {
        ScratchFile.sync(file);
      } catch (IOException e) {
        failedSync = e;
      }
    }

    @Override
    public Path target() {
      return file;
    }

    @Override
    public Output beside(String suffix) {
      return new Member(Path.of(file + suffix));
    }

    @Override
    public void discard() {
      open.forEach(ScratchFile::close);
    }

    @Override
    public void close() {
      discard();
    }
  }
}
