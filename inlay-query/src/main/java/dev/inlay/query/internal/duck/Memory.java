package dev.inlay.query.internal.duck;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;

/// Reads native memory and calls native functions, by their addresses.
@SuppressWarnings("restricted")
final class Memory {
  private static final MemorySegment ALL = MemorySegment.NULL.reinterpret(Long.MAX_VALUE);
  private static final ValueLayout WORD = ValueLayout.JAVA_LONG;

  /// Linking a signature takes milliseconds. On the 64-bit systems that DuckDB runs on, pointers
  /// and integers are passed alike and a function ignores extra arguments, so one serves nearly
  /// all.
  private static final MethodHandle FIVE_WORDS =
      Linker.nativeLinker()
          .downcallHandle(FunctionDescriptor.of(WORD, WORD, WORD, WORD, WORD, WORD));

  private Memory() {}

  /// Calls a function of up to five integers or pointers. Only as many low bits of the result as
  /// its type has mean anything.
  static long call(long function, long... arguments) {
    long[] all = Arrays.copyOf(arguments, 5);
    try {
      return (long)
          FIVE_WORDS.invokeExact(
              MemorySegment.ofAddress(function), all[0], all[1], all[2], all[3], all[4]);
    } catch (Throwable e) {
      throw new IllegalStateException("a native call failed", e);
    }
  }

  /// Returns the pointer or 64-bit integer at an index of an array or struct.
  static long word(long address, int index) {
    return ALL.get(ValueLayout.JAVA_LONG_UNALIGNED, address + (long) Long.BYTES * index);
  }

  static int int32(long address) {
    return ALL.get(ValueLayout.JAVA_INT_UNALIGNED, address);
  }

  static void setWord(long address, int index, long value) {
    ALL.set(ValueLayout.JAVA_LONG_UNALIGNED, address + (long) Long.BYTES * index, value);
  }

  /// Returns all memory from an address on, or none for a null pointer.
  static MemorySegment from(long address) {
    return address == 0 ? MemorySegment.NULL : ALL.asSlice(address);
  }

  /// Reads UTF-8 up to a zero byte. A null pointer gives empty text.
  static String string(long address) {
    return address == 0 ? "" : ALL.getString(address);
  }

  static String string(long address, int length) {
    return new String(ALL.asSlice(address, length).toArray(ValueLayout.JAVA_BYTE), UTF_8);
  }
}
