package dev.inlay.internal.io;

import dev.inlay.internal.common.Failures;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.concurrent.ThreadLocalRandom;

/// Lets one edit of a file or folder run at a time. The system's lock is on a hidden file beside
/// it, since the table itself gets replaced, and ends with its process.
public final class EditLock implements AutoCloseable {
  private static final int LARGEST_MARK = 60_000;

  /// The system's lock is the whole process's, and closing any channel on its file would drop it.
  private static final Map<Path, Semaphore> IN_THIS_PROCESS = new ConcurrentHashMap<>();

  private final Path file;
  private final Semaphore turn;
  private final FileChannel channel;

  /// Waits for its turn.
  public EditLock(Path table) {
    try {
      Path real = table.toRealPath();
      file =
          real.resolveSibling(
              ".inlay-"
                  + Integer.toHexString(String.valueOf(real.getFileName()).hashCode())
                  + ".lock");
      turn = IN_THIS_PROCESS.computeIfAbsent(file, _ -> new Semaphore(1));
      turn.acquire();
      try {
        channel = lock(file);
      } catch (IOException | RuntimeException e) {
        turn.release();
        throw e;
      }
    } catch (IOException e) {
      throw Failures.io("lock", table, e);
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted");
    }
  }

  /// The holder before may have removed the file while this one waited for it. A size that only
  /// this one knows shows whether the path still leads to it.
  private static FileChannel lock(Path file) throws IOException {
    while (true) {
      FileChannel channel =
          FileChannel.open(
              file, StandardOpenOption.CREATE, StandardOpenOption.WRITE, LinkOption.NOFOLLOW_LINKS);
      boolean isHeld = false;
      try {
        channel.lock();
        int mark = ThreadLocalRandom.current().nextInt(LARGEST_MARK);
        channel.truncate(0).write(ByteBuffer.allocate(1), mark);
        isHeld = file.toFile().length() == mark + 1;
        if (isHeld) {
          return channel;
        }
      } finally {
        if (!isHeld) {
          channel.close();
        }
      }
    }
  }

  @Override
  public void close() {
    try (channel) {
      Files.deleteIfExists(file);
    } catch (IOException _) {
      // The next edit takes the file over.
    } finally {
      turn.release();
    }
  }
}
