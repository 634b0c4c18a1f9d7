package dev.inlay.internal.io;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;

/// Where a finished file goes. Drafts are written first, and one of them is published whole.
public interface Output extends AutoCloseable {
  /// Starts a file that may become the output. Closing the output discards every draft.
  ScratchFile newDraft();

  void publish(ScratchFile draft);

  /// Starts an output that is written from start to end, which a stream can take as it comes.
  InOrder inOrder();

  interface InOrder {
    void write(byte[] bytes, int length);

    /// Returns the size.
    long publish();
  }

  @Override
  void close();

  /// Opens a path. A device or pipe is written to, never replaced.
  static Output at(Path target, boolean overwrite) {
    if (Files.isDirectory(target)) {
      throw Failures.io(Words.printable(target + " is a folder. Name a file to write."));
    }
    if (Files.exists(target) && !Files.isRegularFile(target)) {
      try {
        return new StreamOutput(
            Files.newOutputStream(target, StandardOpenOption.WRITE), target.toString(), true);
      } catch (IOException e) {
        throw Failures.io("write", target, e);
      }
    }
    return new AtomicFile(target, overwrite);
  }

  static Output to(OutputStream stream) {
    return new StreamOutput(stream, "the output", false);
  }
}
