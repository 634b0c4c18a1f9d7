package dev.inlay.internal.io;

import dev.inlay.internal.common.Failures;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// An output to a stream. A draft is copied there once it is whole.
final class StreamOutput implements Output {
  private final OutputStream stream;
  private final String name;
  private final boolean closesStream;
  private final List<ScratchFile> drafts = new ArrayList<>();
  private @Nullable ScratchFolder named;

  StreamOutput(OutputStream stream, String name, boolean closesStream) {
    this.stream = stream;
    this.name = name;
    this.closesStream = closesStream;
  }

  @Override
  public ScratchFile newDraft() {
    drafts.add(ScratchFile.inTemporaryFolder());
    return drafts.getLast();
  }

  @Override
  public void publish(ScratchFile draft) {
    try {
      draft.copyTo(stream);
    } catch (IOException e) {
      throw Failures.io("write", name, e);
    }
  }

  @Override
  public ScratchFile newScratch() {
    return newDraft();
  }

  @Override
  public Path newPath() {
    named = named == null ? ScratchFolder.temporary() : named;
    return named.newPath("");
  }

  @Override
  public long publish(Path draft) {
    try {
      long size = Files.copy(draft, stream);
      stream.flush();
      return size;
    } catch (IOException e) {
      throw Failures.io("write", name, e);
    }
  }

  @Override
  public @Nullable Path target() {
    return null;
  }

  @Override
  public Output beside(String suffix) {
    throw Failures.usage(
        "this format is written with a "
            + suffix
            + " file beside it, which a stream has no place for. Name a file to write.");
  }

  @Override
  public void discard() {
    drafts.forEach(ScratchFile::close);
    drafts.clear();
  }

  @Override
  public InOrder inOrder() {
    return new InOrder() {
      private long size;

      @Override
      public void write(byte[] bytes, int offset, int length) {
        try {
          stream.write(bytes, offset, length);
          stream.flush();
          size += length;
        } catch (IOException e) {
          throw Failures.io("write", name, e);
        }
      }

      @Override
      public long publish() {
        return size;
      }
    };
  }

  @Override
  public void close() {
    discard();
    try (ScratchFolder _ = named) {
      if (closesStream) {
        stream.close();
      }
    } catch (IOException e) {
      throw Failures.io("write", name, e);
    }
  }
}
