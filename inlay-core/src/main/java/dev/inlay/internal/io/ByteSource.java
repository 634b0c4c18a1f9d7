package dev.inlay.internal.io;

import java.util.Arrays;

/// Bytes that several threads read by position.
public interface ByteSource extends AutoCloseable {
  long UNKNOWN_SIZE = -1;

  /// Reads at least one byte, waiting for it if need be.
  ///
  /// @return how many were read, or -1 at and past the end
  int read(long position, byte[] into, int offset, int length);

  /// Returns the size, or [#UNKNOWN_SIZE] for a stream.
  long size();

  /// Promises that nothing before this position will be read again.
  default void release(long position) {}

  /// Returns about how many bytes of the input as stored lie before a position.
  default long storedBytesBefore(long position) {
    return position;
  }

  @Override
  void close();

  /// Reads up to `length` bytes; fewer only at the end.
  default byte[] readUpTo(long position, int length) {
    byte[] bytes = new byte[length];
    int filled = 0;
    while (filled < length) {
      int count = read(position + filled, bytes, filled, length - filled);
      if (count < 0) {
        return Arrays.copyOf(bytes, filled);
      }
      filled += count;
    }
    return bytes;
  }
}
