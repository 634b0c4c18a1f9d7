package dev.inlay.query.internal.common;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.bytes.Swar;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.Arrays;

/// Reads native memory and calls native functions, by their addresses.
@SuppressWarnings("restricted")
public final class Memory {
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
  public static long call(long function, long... arguments) {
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
  public static long word(long address, int index) {
    return ALL.get(ValueLayout.JAVA_LONG_UNALIGNED, address + (long) Long.BYTES * index);
  }

  public static int int32(long address, long index) {
    return ALL.get(ValueLayout.JAVA_INT_UNALIGNED, address + Integer.BYTES * index);
  }

  /// Reads UTF-8 up to a zero byte. A null pointer gives empty text.
  public static String string(long address) {
    return address == 0 ? "" : ALL.getString(address);
  }

  public static String string(long address, int length) {
    return new String(bytes(address, length, new byte[0]), 0, length, UTF_8);
  }

  /// Copies into a padded array: the one given, if it is large enough.
  public static byte[] bytes(long address, int length, byte[] reused) {
    byte[] into =
        reused.length < length + Swar.PADDING
            ? new byte[length + length / 4 + Swar.PADDING]
            : reused;
    MemorySegment.copy(ALL, ValueLayout.JAVA_BYTE, address, into, 0, length);
    return into;
  }

  public static int[] ints(long address, int count, int[] reused) {
    int[] into = reused.length < count ? new int[count] : reused;
    MemorySegment.copy(ALL, ValueLayout.JAVA_INT_UNALIGNED, address, into, 0, count);
    return into;
  }
}
