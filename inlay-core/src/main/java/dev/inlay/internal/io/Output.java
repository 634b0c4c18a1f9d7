package dev.inlay.internal.io;

import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/// Where a finished file goes. Drafts are written first, and one of them is published whole.
public interface Output extends AutoCloseable {
  /// Starts a file that may become the output.
  ScratchFile newDraft();

  /// Starts a file for what has to wait, on the disk that the output needs room on anyway.
  ScratchFile newScratch();

  void publish(ScratchFile draft);

  /// Returns a private path that nothing has yet, for a library that writes files by their names.
  Path newPath();

  /// Publishes a closed file that [#newPath] named, and returns its size.
  long publish(Path draft);

  /// Starts an output that is written from start to end, which a stream can take as it comes.
  default InOrder inOrder() {
    ScratchFile draft = newDraft();
    return new InOrder() {
      @Override
      public void write(byte[] bytes, int offset, int length) {
        draft.write(bytes, offset, length);
        draft.syncInBackground();
      }

      @Override
      public long publish() {
        Output.this.publish(draft);
        return draft.size();
      }
    };
  }

  /// Reports its failures as every [InlayException] does. Closing it does nothing.
  abstract class InOrder extends OutputStream {
    @Override
    public abstract void write(byte[] bytes, int offset, int length);

    @Override
    public void write(int value) {
      write(new byte[] {(byte) value}, 0, 1);
    }

    public void write(ByteBuilder bytes) {
      write(bytes.bytes(), 0, bytes.size());
    }

    /// Returns the size.
    public abstract long publish();
  }

  /// Returns the file that publishing makes or replaces, or null for a stream.
  @Nullable Path target();

  /// Opens a second output, which has this one's name and then a suffix.
  Output beside(String suffix);

  /// Drops every draft and scratch file so far.
  void discard();

  /// Discards what was not published.
  @Override
  void close();

  /// Opens a path. A device or pipe is written to, never replaced.
  static Output at(Path target, boolean overwrite) {
    return at(target, overwrite, _ -> {});
  }

  /// The same, with a step that gets the finished draft just before it is published, and may fail.
  static Output at(Path target, boolean overwrite, Consumer<Path> lastStep) {
    if (Files.isDirectory(target)) {
      throw Failures.io(
          Words.printable(target + " is a folder. Name a file to write, or use --partition-by."));
    }
    if (Files.exists(target) && !Files.isRegularFile(target)) {
      try {
        return new StreamOutput(
            Files.newOutputStream(target, StandardOpenOption.WRITE), target.toString(), true);
      } catch (IOException e) {
        throw Failures.io("write", target, e);
      }
    }
    return new AtomicFile(target, overwrite, lastStep);
  }

  static Output to(OutputStream stream) {
    return new StreamOutput(stream, "the output", false);
  }
}
