package dev.inlay.internal.io;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.nio.file.Path;
import java.util.Collections;
import java.util.stream.LongStream;

/// The few calls of the C library that Java has no way to.
public final class Libc {
  private static final int CURRENT_FOLDER = -100;
  private static final int EXCHANGE = 2;

  private Libc() {}

  /// Calls a function whose arguments each fit a register. Returns -1 if there is none.
  @SuppressWarnings("restricted")
  public static int call(String name, long... arguments) {
    MemorySegment function = Linker.nativeLinker().defaultLookup().find(name).orElse(null);
    MemoryLayout[] words =
        Collections.nCopies(arguments.length, ValueLayout.JAVA_LONG).toArray(new MemoryLayout[0]);
    try {
      return function == null
          ? -1
          : (int)
              Linker.nativeLinker()
                  .downcallHandle(function, FunctionDescriptor.of(ValueLayout.JAVA_INT, words))
                  .invokeWithArguments(LongStream.of(arguments).boxed().toList());
    } catch (Throwable e) {
      throw new IllegalStateException("cannot call " + name, e);
    }
  }

  /// Gives two paths each other's names in one step, as Linux and macOS can on most file systems.
  static boolean exchange(Path one, Path other) {
    try (Arena arena = Arena.ofConfined()) {
      long first = arena.allocateFrom(one.toString()).address();
      long second = arena.allocateFrom(other.toString()).address();
      return call("renameat2", CURRENT_FOLDER, first, CURRENT_FOLDER, second, EXCHANGE) == 0
          || call("renamex_np", first, second, EXCHANGE) == 0;
    }
  }
}
