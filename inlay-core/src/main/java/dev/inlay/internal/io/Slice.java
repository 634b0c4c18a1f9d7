package dev.inlay.internal.io;

/// The bytes of another source from some position on. Closing it leaves that source open.
record Slice(ByteSource whole, long start) implements ByteSource {
  @Override
  public int read(long position, byte[] into, int offset, int length) {
    return whole.read(start + position, into, offset, length);
  }

  @Override
  public long size() {
    return whole.size() == UNKNOWN_SIZE ? UNKNOWN_SIZE : whole.size() - start;
  }

  @Override
  public void close() {}
}
