package dev.inlay.internal.bytes;

/// How reused buffers grow and shrink.
public final class Capacity {
  private static final int SMALL = 1 << 16;

  private Capacity() {}

  /// Doubles small buffers. Large ones grow by half, as their slack is what peak memory is made of.
  public static int toHold(int needed) {
    long slack = needed < SMALL ? needed + 8L : needed / 2;
    return (int) Math.min(Integer.MAX_VALUE - 8, needed + slack);
  }

  /// Whether to let a buffer go. Otherwise every column would keep the size of its largest range,
  /// and memory would grow with a file whose bulk moves from column to column.
  public static boolean isWasteful(int capacity, int used) {
    return capacity > SMALL && used < capacity / 8;
  }
}
