package dev.inlay.internal.io;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.BasicFileAttributes;
import org.jspecify.annotations.Nullable;

/// A regular file. Reads are positional: a mapped file would count as resident memory, and would
/// crash the process if it were truncated.
final class FileBytes implements ByteSource {
  /// The JDK copies through a native buffer of the size asked for, and keeps it per thread.
  static final int LARGEST_TRANSFER = 256 << 10;

  private final Path file;
  private final BasicFileAttributes original;
  private @Nullable FileChannel channel;

  FileBytes(Path file, BasicFileAttributes attributes) {
    this.file = file;
    this.original = attributes;
  }

  /// Opens the file on demand, so that a table of thousands does not keep them all open.
  private synchronized FileChannel channel() throws IOException {
    if (channel == null) {
      channel = FileChannel.open(file);
    }
    return channel;
  }

  @Override
  public int read(long position, byte[] into, int offset, int length) {
    try {
      return channel()
          .read(ByteBuffer.wrap(into, offset, Math.min(length, LARGEST_TRANSFER)), position);
    } catch (IOException e) {
      throw Failures.io("read", file, e);
    }
  }

  @Override
  public long size() {
    return original.size();
  }

  void requireUnchanged() {
    try {
      BasicFileAttributes now = Files.readAttributes(file, BasicFileAttributes.class);
      if (now.size() != original.size()
          || !now.lastModifiedTime().equals(original.lastModifiedTime())) {
        throw Failures.changedWhileRead(Words.printable(file.toString()));
      }
    } catch (IOException e) {
      throw Failures.io("read", file, e);
    }
  }

  @Override
  public synchronized void close() {
    try (FileChannel _ = channel) {
      channel = null;
    } catch (IOException e) {
      throw Failures.io("close", file, e);
    }
  }
}
