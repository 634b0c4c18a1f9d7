package dev.inlay.internal.crew;

import java.util.concurrent.CancellationException;

/// Lets numbered tasks through one at a time, in order.
public final class Turns {
  private long current;
  private long end = Long.MAX_VALUE;

  public synchronized boolean isNow(long task) {
    return current == task;
  }

  public synchronized boolean isOff(long task) {
    return task >= end;
  }

  /// Waits for a task's turn. Returns false if it will never come.
  public synchronized boolean await(long task) {
    try {
      while (current < task && task < end) {
        wait();
      }
    } catch (InterruptedException _) {
      Thread.currentThread().interrupt();
      throw new CancellationException("interrupted");
    }
    return task < end;
  }

  public synchronized void pass() {
    current++;
    notifyAll();
  }

  /// Calls off this task and all after it.
  public synchronized void endAt(long task) {
    end = Math.min(end, task);
    notifyAll();
  }
}
