package dev.inlay.query.internal.duck;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.lang.invoke.MethodHandles;
import java.lang.invoke.MethodType;

/// Java code for native code to call with up to two pointers. It must not throw, which would end
/// the process.
public interface Callback {
  void call(long first, long second);

  /// Returns the address of a function that lasts as long as an arena.
  @SuppressWarnings("restricted")
  static long functionOf(Callback callback, Arena arena) {
    try {
      MethodHandle call =
          MethodHandles.lookup()
              .findVirtual(
                  Callback.class,
                  "call",
                  MethodType.methodType(void.class, long.class, long.class));
      return Linker.nativeLinker()
          .upcallStub(
              call.bindTo(callback),
              FunctionDescriptor.ofVoid(ValueLayout.JAVA_LONG, ValueLayout.JAVA_LONG),
              arena)
          .address();
    } catch (ReflectiveOperationException e) {
      throw new IllegalStateException(e);
    }
  }
}
