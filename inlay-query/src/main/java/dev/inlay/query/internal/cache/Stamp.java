package dev.inlay.query.internal.cache;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.pipeline.InputFile;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CancellationException;
import java.util.zip.CRC32C;
import java.util.zip.CheckedInputStream;

/// What shows whether files have changed.
///
/// A program can give a rewritten file its old size and modification time, but not its old change
/// time. Where the file system keeps none, or only a coarse one, the content is summed instead.
public final class Stamp {
  /// A change time that is a multiple of this comes from a coarse clock, but for a rare chance.
  private static final int COARSE_NANOS = 1_000_000;

  /// The kernel's clock for files ticks more often than this.
  private static final Duration TICK = Duration.ofMillis(25);

  private Stamp() {}

  public static List<String> of(List<InputFile> files) {
    List<String> stamp = new ArrayList<>();
    for (InputFile file : files) {
      try {
        stamp.add(file.path().toAbsolutePath().normalize() + " " + of(file.path()));
        for (Path companion : file.companions()) {
          // Only reading an SQLite log can set its change time.
          stamp.add(Files.size(companion) + " " + checksum(companion));
        }
      } catch (IOException e) {
        throw Failures.io("read", file.path(), e);
      }
    }
    return stamp;
  }

  /// To be called before the files are read. A write through a memory map sets the change time only
  /// if its page has been flushed since the last.
  static void secure(List<InputFile> files) {
    for (InputFile file : files) {
      try (FileChannel channel = FileChannel.open(file.path())) {
        channel.force(false);
      } catch (IOException _) {
        // Some systems flush only what is open for writing, and the reader reports a missing file.
      }
    }
  }

  private static String of(Path file) throws IOException {
    if (file.getFileSystem().supportedFileAttributeViews().contains("unix")) {
      Map<String, Object> facts = Files.readAttributes(file, "unix:ctime,ino,size");
      Instant changed = ((FileTime) requireNonNull(facts.get("ctime"))).toInstant();
      if (changed.getNano() % COARSE_NANOS != 0) {
        awaitNextTick(changed);
        return changed.getEpochSecond()
            + "."
            + changed.getNano()
            + " "
            + facts.get("ino")
            + " "
            + facts.get("size");
      }
    }
    return Files.size(file)
        + " "
        + Files.getLastModifiedTime(file).toMillis()
        + " "
        + checksum(file);
  }

  /// A second write within the tick of the first would leave the change time as it is.
  private static void awaitNextTick(Instant changed) {
    if (Duration.between(changed, Instant.now()).abs().compareTo(TICK) < 0) {
      try {
        Thread.sleep(TICK);
      } catch (InterruptedException _) {
        Thread.currentThread().interrupt();
        throw new CancellationException("interrupted");
      }
    }
  }

  static long checksum(Path file) throws IOException {
    try (CheckedInputStream in = new CheckedInputStream(Files.newInputStream(file), new CRC32C())) {
      in.transferTo(OutputStream.nullOutputStream());
      return in.getChecksum().getValue();
    }
  }
}
