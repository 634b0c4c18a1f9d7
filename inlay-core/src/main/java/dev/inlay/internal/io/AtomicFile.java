package dev.inlay.internal.io;

import dev.inlay.internal.common.Failures;
import java.io.IOException;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.util.function.Consumer;

/// A file that appears whole or not at all.
final class AtomicFile implements Output {
  private final DraftFolder drafts;
  private final boolean overwrite;
  private final Consumer<Path> lastStep;

  AtomicFile(Path named, boolean overwrite, Consumer<Path> lastStep) {
    this.lastStep = lastStep;
    if (!overwrite && Files.exists(named)) {
      throw DraftFolder.exists(named);
    }
    this.overwrite = overwrite;
    this.drafts = new DraftFolder(named);
  }

  @Override
  public ScratchFile newDraft() {
    return drafts.newFile(true);
  }

  @Override
  public ScratchFile newScratch() {
    return drafts.newFile(false);
  }

  @Override
  public Path newPath() {
    return drafts.newPath();
  }

  @Override
  public void publish(ScratchFile draft) {
    draft.awaitSync();
    draft.close();
    publish(drafts.pathOf(draft));
  }

  @Override
  public long publish(Path draft) {
    try {
      long size = ScratchFile.sync(draft);
      lastStep.accept(draft);
      if (overwrite) {
        drafts.copyPermissionsTo(draft);
        Files.move(draft, drafts.target, StandardCopyOption.ATOMIC_MOVE);
      } else {
        create(draft);
      }
      return size;
    } catch (FileAlreadyExistsException _) {
      throw DraftFolder.exists(drafts.named);
    } catch (IOException e) {
      throw Failures.io("write", drafts.named, e);
    }
  }

  /// A link, unlike a rename, fails if another process has made the target meanwhile.
  private void create(Path draft) throws IOException {
    try {
      Files.createLink(drafts.target, draft);
    } catch (FileSystemException | UnsupportedOperationException _) {
      // FAT and some network drives have no links. A move still refuses a target that exists.
      Files.move(draft, drafts.target);
    }
  }

  @Override
  public Path target() {
    return drafts.named;
  }

  @Override
  public Output beside(String suffix) {
    return Output.at(Path.of(drafts.named + suffix), overwrite);
  }

  @Override
  public void discard() {
    drafts.empty();
  }

  @Override
  public void close() {
    drafts.close();
  }
}
