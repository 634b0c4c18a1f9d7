package dev.inlay.internal.io;

import dev.inlay.internal.common.Failures;
import java.io.IOException;
import java.io.OutputStream;
import java.util.ArrayList;
import java.util.List;

/// An output to a stream. A draft is copied there once it is whole.
final class StreamOutput implements Output {
  private final OutputStream stream;
  private final String name;
  private final boolean closesStream;
  private final List<ScratchFile> drafts = new ArrayList<>();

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
  public InOrder inOrder() {
    return new InOrder() {
      private long size;

      @Override
      public void write(byte[] bytes, int length) {
        try {
          stream.write(bytes, 0, length);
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
    drafts.forEach(ScratchFile::close);
    try {
      if (closesStream) {
        stream.close();
      }
    } catch (IOException e) {
      throw Failures.io("write", name, e);
    }
  }
}
