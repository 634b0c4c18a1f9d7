package dev.inlay.query.internal.duck;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.nio.file.Path;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/// DuckDB's C API, from the native library in its JDBC jar.
///
/// JDBC itself gives results in bulk only through Arrow Java, which needs a JVM flag and takes
/// longer to start than most queries run. Nor can it interrupt a result that is being streamed.
@SuppressWarnings("restricted")
final class Library {
  private static final SymbolLookup SYMBOLS = load();
  private static final Map<String, Long> ADDRESSES = new ConcurrentHashMap<>();

  private Library() {}

  /// The driver unpacks its library anew for each process, so the launcher names a lasting copy.
  private static SymbolLookup load() {
    String unpacked = System.getProperty("inlay.duckdb");
    if (unpacked != null) {
      return SymbolLookup.libraryLookup(Path.of(unpacked), Arena.global());
    }
    try {
      Class.forName("org.duckdb.DuckDBNative");
      return SymbolLookup.loaderLookup();
    } catch (ClassNotFoundException e) {
      throw new IllegalStateException("inlay-query needs org.duckdb:duckdb_jdbc", e);
    }
  }

  private static long addressOf(String name) {
    return ADDRESSES.computeIfAbsent(name, _ -> SYMBOLS.findOrThrow("duckdb_" + name).address());
  }

  /// Calls `duckdb_NAME` with integers or pointers.
  static long call(String name, long... arguments) {
    return Memory.call(addressOf(name), arguments);
  }

  /// The same, for a function that returns a `duckdb_state`.
  static boolean succeeds(String name, long... arguments) {
    return (int) call(name, arguments) == 0;
  }

  /// Links a function that takes or returns anything else.
  static MethodHandle link(String name, FunctionDescriptor signature) {
    return Linker.nativeLinker()
        .downcallHandle(MemorySegment.ofAddress(addressOf(name)), signature);
  }

  static Object invoke(MethodHandle function, Object... arguments) {
    try {
      return function.invokeWithArguments(arguments);
    } catch (Throwable e) {
      throw new IllegalStateException("a native call failed", e);
    }
  }

  /// Calls a function that takes the address of a handle, and frees it.
  static void destroy(String name, long handle) {
    try (Arena arena = Arena.ofConfined()) {
      call(name, arena.allocateFrom(ValueLayout.JAVA_LONG, handle).address());
    }
  }
}
