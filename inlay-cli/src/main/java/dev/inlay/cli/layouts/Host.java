package dev.inlay.cli.layouts;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.io.Libc;
import java.io.IOException;
import java.lang.foreign.Arena;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.management.ManagementFactory;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/// What measuring needs of the operating system.
final class Host {
  private static final Path STATUS = Path.of("/proc/self/status");
  private static final int READ_ONLY = 0;
  private static final int DONT_NEED = 4;

  /// `struct rusage` in words, and the place of `ru_maxrss` in it.
  private static final int USAGE_WORDS = 18;

  private static final int PEAK_WORD = 4;

  private Host() {}

  /// Returns the command that starts a JVM like this one, without any agent that watches it.
  static List<String> java() {
    List<String> command =
        new ArrayList<>(
            List.of(Path.of(System.getProperty("java.home"), "bin", "java").toString()));
    for (String option : ManagementFactory.getRuntimeMXBean().getInputArguments()) {
      if (!option.matches("-(agent|javaagent|XX:StartFlightRecording|XX:AOTCacheOutput).*")) {
        command.add(option);
      }
    }
    command.addAll(List.of("-cp", System.getProperty("java.class.path")));
    return command;
  }

  /// Returns the most resident memory that this process has had, or 0 if the system does not tell.
  /// Linux counts the parent's into `getrusage`, so there its own file is read.
  static long peakBytes() {
    try (Arena arena = Arena.ofConfined()) {
      if (Files.exists(STATUS)) {
        Matcher peak =
            Pattern.compile("VmHWM:\\s*(\\d+)").matcher(Files.readString(STATUS, ISO_8859_1));
        return peak.find() ? 1024 * Long.parseLong(peak.group(1)) : 0;
      }
      MemorySegment usage = arena.allocate(ValueLayout.JAVA_LONG, USAGE_WORDS);
      return Libc.call("getrusage", 0, usage.address()) == 0
          ? usage.getAtIndex(ValueLayout.JAVA_LONG, PEAK_WORD)
          : 0;
    } catch (IOException _) {
      return 0;
    }
  }

  /// Drops a synced file from the page cache, and returns whether it has left. It cannot where the
  /// folder is in memory, or the system has no such call.
  static boolean evict(Path file) {
    try (Arena arena = Arena.ofConfined();
        FileChannel channel = FileChannel.open(file)) {
      int descriptor = Libc.call("open", arena.allocateFrom(file.toString()).address(), READ_ONLY);
      if (descriptor < 0) {
        return false;
      }
      boolean isAdvised = Libc.call("posix_fadvise", descriptor, 0, 0, DONT_NEED) == 0;
      Libc.call("close", descriptor);
      return isAdvised
          && !channel.map(FileChannel.MapMode.READ_ONLY, 0, channel.size(), arena).isLoaded();
    } catch (IOException e) {
      throw Failures.io("read", file, e);
    }
  }
}
