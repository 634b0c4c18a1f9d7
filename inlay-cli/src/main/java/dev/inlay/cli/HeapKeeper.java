package dev.inlay.cli;

/// Keeps the heap near what is alive in it. The launcher's collector would sooner grow its old
/// generation than collect it, so buffers that outlive their use would pile up with the input.
final class HeapKeeper implements Runnable {
  private static final long PERIOD_MILLIS = 50;

  /// Most runs never get here, and so never pause for a full collection.
  private static final long FIRST_LIMIT_BYTES = 160 << 20;

  private HeapKeeper() {}

  static void start() {
    Thread.ofPlatform().daemon().name("inlay-heap").start(new HeapKeeper());
  }

  @Override
  public void run() {
    try {
      for (long limit = FIRST_LIMIT_BYTES; ; Thread.sleep(PERIOD_MILLIS)) {
        if (usedBytes() > limit) {
          System.gc();
          limit = Math.max(FIRST_LIMIT_BYTES, usedBytes() * 3 / 2);
        }
      }
    } catch (InterruptedException _) {
      // Nothing else has this thread.
    }
  }

  private static long usedBytes() {
    return Runtime.getRuntime().totalMemory() - Runtime.getRuntime().freeMemory();
  }
}
