package dev.inlay.query.internal.duck;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.concurrent.CancellationException;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/// Looks after a connection while a thread is inside DuckDB: passes on that thread's interrupt,
/// which native code does not see, and reports progress.
final class Watch implements AutoCloseable {
  private static final long PERIOD_MILLIS = 100;

  /// Linked only once a query has turned out to be long.
  private static final class Percentage {
    static final MethodHandle QUERY =
        Library.link(
            "query_progress",
            FunctionDescriptor.of(
                MemoryLayout.structLayout(
                    ValueLayout.JAVA_DOUBLE, ValueLayout.JAVA_LONG, ValueLayout.JAVA_LONG),
                ValueLayout.JAVA_LONG));
  }

  private final long connection;
  private final @Nullable DoubleConsumer progress;
  private volatile Thread caller = Thread.currentThread();
  private boolean closed;

  Watch(long connection, @Nullable DoubleConsumer progress) {
    this.connection = connection;
    this.progress = progress;
    Thread.ofPlatform().daemon().name("inlay-watch").start(this::watch);
  }

  /// Called before each call that may take long.
  void enter() {
    caller = Thread.currentThread();
    if (caller.isInterrupted()) {
      throw new CancellationException("interrupted");
    }
  }

  private synchronized void watch() {
    try {
      while (!closed) {
        wait(PERIOD_MILLIS);
        if (!closed && caller.isInterrupted()) {
          Library.call("interrupt", connection);
        } else if (!closed && progress != null) {
          report(progress);
        }
      }
    } catch (InterruptedException _) {
      // Nothing else has this thread.
    }
  }

  private void report(DoubleConsumer listener) {
    try (Arena arena = Arena.ofConfined()) {
      MemorySegment state = (MemorySegment) Library.invoke(Percentage.QUERY, arena, connection);
      double percentage = state.get(ValueLayout.JAVA_DOUBLE, 0);
      if (percentage >= 0) {
        listener.accept(Math.min(1, percentage / 100));
      }
    }
  }

  @Override
  public synchronized void close() {
    closed = true;
    notifyAll();
  }
}
