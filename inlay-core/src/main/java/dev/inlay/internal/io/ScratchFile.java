package dev.inlay.internal.io;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.common.Failures;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.FileAttribute;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.Set;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/// A private file that grows at its end.
public final class ScratchFile extends OutputStream {
  private static final long SYNC_BYTES = 8 << 20;

  private final String name;
  private final FileChannel channel;
  private final boolean isDurable;
  private long size;
  private long syncedSize;
  private @Nullable FutureTask<Boolean> backgroundSync;

  /// @param isDurable whether the file may become an output, which must reach the disk
  private ScratchFile(FileChannel channel, String name, boolean isDurable) {
    this.isDurable = isDurable;
    this.channel = channel;
    this.name = name;
  }

  /// Makes a file that is gone when closed.
  public static ScratchFile inTemporaryFolder() {
    return unnamed(
        temporaryFolder().resolve(unusedName()), "a temporary file in " + temporaryFolder());
  }

  /// The same, at a path. On Unix it loses that name at once, so not even a killed process leaves
  /// it behind.
  static ScratchFile unnamed(Path file, String name) {
    Set<StandardOpenOption> options =
        Set.of(
            StandardOpenOption.CREATE_NEW,
            StandardOpenOption.READ,
            StandardOpenOption.WRITE,
            StandardOpenOption.DELETE_ON_CLOSE);
    try {
      return new ScratchFile(
          FileChannel.open(file, options, ownerOnly(file, "rw-------")), name, false);
    } catch (IOException e) {
      throw Failures.io("write", name, e);
    }
  }

  /// Makes a file that stays when closed.
  static ScratchFile create(Path file, String name, boolean isDurable) {
    try {
      return new ScratchFile(
          FileChannel.open(
              file,
              StandardOpenOption.CREATE_NEW,
              StandardOpenOption.READ,
              StandardOpenOption.WRITE),
          name,
          isDurable);
    } catch (IOException e) {
      throw Failures.io("write", name, e);
    }
  }

  public static Path temporaryFolder() {
    String chosen = System.getenv("TMPDIR");
    return Path.of(
        chosen == null || chosen.isEmpty() ? System.getProperty("java.io.tmpdir") : chosen);
  }

  /// `Files.createTempFile` would spend 30 ms on a secure generator. Creation is exclusive, so a
  /// guessed name gains nothing.
  static String unusedName() {
    return ".inlay-" + Long.toHexString(ThreadLocalRandom.current().nextLong()) + ".tmp";
  }

  public static FileAttribute<?>[] ownerOnly(Path where, String permissions) {
    return hasPermissions(where)
        ? new FileAttribute<?>[] {
          PosixFilePermissions.asFileAttribute(PosixFilePermissions.fromString(permissions))
        }
        : new FileAttribute<?>[0];
  }

  public static boolean hasPermissions(Path where) {
    return where.getFileSystem().supportedFileAttributeViews().contains("posix");
  }

  FileChannel channel() {
    return channel;
  }

  public long size() {
    return size;
  }

  @Override
  public void write(int value) {
    write(new byte[] {(byte) value}, 0, 1);
  }

  @Override
  public void write(byte[] bytes, int offset, int length) {
    writeAt(reserve(length), bytes, offset, length);
  }

  /// Sets room aside at the end, for any thread to fill, and returns its position.
  public long reserve(int length) {
    size += length;
    return size - length;
  }

  public void writeAt(long position, byte[] bytes, int offset, int length) {
    try {
      for (int done = 0; done < length; ) {
        int wanted = Math.min(length - done, FileBytes.LARGEST_TRANSFER);
        done += channel.write(ByteBuffer.wrap(bytes, offset + done, wanted), position + done);
      }

    } catch (IOException e) {
      throw Failures.io("write", name, e);
    }
  }

  public void readFully(long position, byte[] into, int offset, int length) {
    try {
      for (int done = 0; done < length; ) {
        int wanted = Math.min(length - done, FileBytes.LARGEST_TRANSFER);
        int count = channel.read(ByteBuffer.wrap(into, offset + done, wanted), position + done);
        if (count < 0) {
          throw new EOFException("it was truncated");
        }
        done += count;
      }
    } catch (IOException e) {
      throw Failures.io("read", name, e);
    }
  }

  /// Copies the whole file to a stream.
  public void copyTo(OutputStream out) throws IOException {
    byte[] buffer = new byte[FileBytes.LARGEST_TRANSFER];
    for (long position = 0; position < size; position += buffer.length) {
      int count = (int) Math.min(buffer.length, size - position);
      readFully(position, buffer, 0, count);
      out.write(buffer, 0, count);
    }
    out.flush();
  }

  /// Reads a file that is whole from its start.
  public InputStream newStream() {
    return new SourceStream(new Stretch(this, 0, size));
  }

  /// Appends a stretch of another file.
  public void copyFrom(ScratchFile other, long position, long length) {
    copyFrom(other.channel, position, length);
  }

  public void copyFrom(FileChannel other, long position, long length) {
    try {
      channel.position(size);
      for (long done = 0; done < length; ) {
        long count = other.transferTo(position + done, length - done, channel);
        if (count == 0) {
          throw new EOFException("it was truncated");
        }
        done += count;
      }
      size += length;
    } catch (IOException e) {
      throw Failures.io("write", name, e);
    }
  }

  /// Has the disk start on what has been written, so that little is left to wait for at the end.
  public void syncInBackground() {
    if (isDurable
        && size - syncedSize >= SYNC_BYTES
        && (backgroundSync == null || backgroundSync.isDone())) {
      awaitSync();
      syncedSize = size;
      backgroundSync =
          new FutureTask<>(
              () -> {
                channel.force(false);
                return true;
              });
      Thread.ofPlatform().daemon().name("inlay-sync").start(backgroundSync);
    }
  }

  /// The system reports a failed write-back only once, so a background sync's failure must count.
  void awaitSync() {
    try {
      if (backgroundSync != null) {
        backgroundSync.get();
      }
    } catch (ExecutionException e) {
      throw Failures.io(
          "write",
          name,
          new IOException(String.valueOf(requireNonNull(e.getCause()).getMessage()), e));
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted");
    }
  }

  /// Waits until a file is on the disk, and returns its size.
  static long sync(Path file) throws IOException {
    try (FileChannel written = FileChannel.open(file, StandardOpenOption.WRITE)) {
      written.force(true);
      return written.size();
    }
  }

  public void truncate(long newSize) {
    try {
      channel.truncate(newSize);
      size = newSize;
    } catch (IOException e) {
      throw Failures.io("write", name, e);
    }
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw Failures.io("close", name, e);
    }
  }
}
