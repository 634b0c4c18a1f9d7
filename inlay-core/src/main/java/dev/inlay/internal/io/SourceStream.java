package dev.inlay.internal.io;

import java.io.InputStream;
import java.util.concurrent.atomic.AtomicLong;

/// Reads a [ByteSource] from its start. Other threads may ask how far it has come.
final class SourceStream extends InputStream {
  private final ByteSource source;
  private final AtomicLong position = new AtomicLong();

  SourceStream(ByteSource source) {
    this.source = source;
  }

  long position() {
    return position.get();
  }

  @Override
  public int read() {
    byte[] one = new byte[1];
    return read(one, 0, 1) < 0 ? -1 : one[0] & 0xff;
  }

  @Override
  public int read(byte[] into, int offset, int length) {
    int count = length == 0 ? 0 : source.read(position.get(), into, offset, length);
    position.addAndGet(Math.max(count, 0));
    return count;
  }
}
