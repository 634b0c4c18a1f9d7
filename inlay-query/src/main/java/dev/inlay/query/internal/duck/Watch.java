package dev.inlay.query.internal.duck;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.MemoryLayout;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.lang.invoke.MethodHandle;
import java.util.concurrent.CancellationException;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ExecutionException;
import java.util.function.DoubleConsumer;
import org.jspecify.annotations.Nullable;

/// Looks after a connection while a thread is inside DuckDB: passes on that thread's interrupt,
/// which native code does not see, and reports progress.
final class Watch implements AutoCloseable {
  private static final long PERIOD_MILLIS = 100;
  private static final long STACK_BYTES = 64 << 20;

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
  private volatile boolean isCalledOff;
  private boolean closed;

  Watch(long connection, @Nullable DoubleConsumer progress) {
    this.connection = connection;
    this.progress = progress;
    Thread.ofPlatform().daemon().name("inlay-watch").start(this::watch);
  }

  /// Calls a function that parses, binds or runs SQL, and returns whether it succeeded. Those
  /// recurse through expressions, and a deep one would overflow a Java thread's stack and so kill
  /// the process.
  boolean succeedsOnLargeStack(String function, long... arguments) {
    enter();
    CompletableFuture<Boolean> done =
        CompletableFuture.supplyAsync(
            () -> Library.succeeds(function, arguments),
            call ->
                Thread.ofPlatform().daemon().name("inlay-sql").stackSize(STACK_BYTES).start(call));
    try {
      return done.get();
    } catch (InterruptedException _) {
      isCalledOff = true;
      boolean succeeded = done.join();
      Thread.currentThread().interrupt();
      return succeeded;
    } catch (ExecutionException e) {
      throw new IllegalStateException(e);
    }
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
        if (!closed && (isCalledOff || caller.isInterrupted())) {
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
