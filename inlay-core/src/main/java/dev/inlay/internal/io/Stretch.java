package dev.inlay.internal.io;

/// Some bytes of a scratch file. Closing it leaves that file open.
public record Stretch(ScratchFile file, long start, long size) implements ByteSource {
  @Override
  public int read(long position, byte[] into, int offset, int length) {
    int count = (int) Math.min(length, size - position);
    if (count <= 0) {
      return -1;
    }
    file.readFully(start + position, into, offset, count);
    return count;
  }

  @Override
  public void close() {}
}
