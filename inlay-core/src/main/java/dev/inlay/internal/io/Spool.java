package dev.inlay.internal.io;

import dev.inlay.internal.common.Failures;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;

/// Keeps what was read from a stream in a scratch file, so that it can be read again. The stream is
/// read only as far as someone asks, so an endless one can still be refused.
final class Spool implements ByteSource {
  private final InputStream stream;
  private final String name;
  private final boolean closesStream;
  private final ScratchFile file = ScratchFile.inTemporaryFolder();
  private final byte[] buffer = new byte[FileBytes.LARGEST_TRANSFER];
  private volatile long spooled;
  private volatile boolean ended;

  Spool(InputStream stream, String name, boolean closesStream) {
    this.closesStream = closesStream;
    this.stream = stream;
    this.name = name;
  }

  @Override
  public int read(long position, byte[] into, int offset, int length) {
    while (position >= spooled && !ended) {
      pullUnlessPast(position);
    }
    int count = (int) Math.min(length, spooled - position);
    if (count <= 0) {
      return -1;
    }
    file.readFully(position, into, offset, count);
    return count;
  }

  private synchronized void pullUnlessPast(long position) {
    if (position < spooled || ended) {
      return;
    }
    try {
      int count = stream.read(buffer);
      if (count < 0) {
        ended = true;
      } else {
        file.write(buffer, 0, count);
        spooled = file.size();
      }
    } catch (IOException e) {
      throw Failures.io("read", name, e);
    }
  }

  /// Reads the stream to its end, and returns the channel that then holds all of it.
  FileChannel drain() {
    while (!ended) {
      pullUnlessPast(Long.MAX_VALUE);
    }
    return file.channel();
  }

  @Override
  public long size() {
    return ended ? spooled : UNKNOWN_SIZE;
  }

  @Override
  public void close() {
    try (file;
        InputStream _ = closesStream ? stream : null) {
      ended = true;
    } catch (IOException e) {
      throw Failures.io("close", name, e);
    }
  }
}
