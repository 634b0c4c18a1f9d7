package dev.inlay.internal.crew;

import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CancellationException;
import org.jspecify.annotations.Nullable;

/// Runs one job on several threads, the caller's among them, and passes on the first failure.
public final class Crew {
  private final Runnable job;
  private final List<Turns> turns;
  private @Nullable Throwable failure;

  private Crew(Runnable job, List<Turns> turns) {
    this.job = job;
    this.turns = turns;
  }

  /// Returns when the job has ended on every thread.
  ///
  /// @param turns are all called off when the job fails on any thread
  public static void run(int threads, List<Turns> turns, Runnable job) {
    new Crew(job, turns).run(threads);
  }

  private void run(int threads) {
    List<Thread> helpers = new ArrayList<>();
    for (int i = 1; i < threads; i++) {
      helpers.add(Thread.ofPlatform().daemon().name("inlay-worker-" + i).start(this::work));
    }
    work();
    boolean interrupted = Thread.interrupted();
    for (Thread helper : helpers) {
      while (helper.isAlive()) {
        try {
          if (interrupted) {
            helper.interrupt();
          }
          helper.join();
        } catch (InterruptedException _) {
          interrupted = true;
          fail(new CancellationException("interrupted"));
        }
      }
    }
    if (interrupted) {
      Thread.currentThread().interrupt();
    }
    rethrow();
  }

  private void work() {
    try {
      job.run();
    } catch (RuntimeException | Error e) {
      fail(e);
    }
  }

  private synchronized void fail(Throwable cause) {
    failure = failure == null ? cause : failure;
    for (Turns gate : turns) {
      gate.endAt(0);
    }
  }

  private synchronized void rethrow() {
    if (failure instanceof Error error) {
      throw error;
    }
    if (failure != null) {
      throw (RuntimeException) failure;
    }
  }
}
