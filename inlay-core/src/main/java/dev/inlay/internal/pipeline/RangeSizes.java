package dev.inlay.internal.pipeline;

import dev.inlay.internal.source.TextSource;

/// How much text a worker takes at a time. That is also the size of a row group, so it weighs
/// memory and even sharing of the work against compression and the size of the footer.
final class RangeSizes {
  private static final long USUAL_BYTES = 16 << 20;
  private static final long FEWEST_BYTES = 4 << 20;

  /// Every column of every row group has some hundred bytes of metadata.
  private static final long BYTES_PER_COLUMN = 4 << 10;

  private RangeSizes() {}

  /// @param size of the text, or negative if it is not known
  static long choose(Job job, TextSource source, long size) {
    if (job.settings().run().rangeBytes() > 0) {
      return job.settings().run().rangeBytes();
    }
    long largest = Math.max(USUAL_BYTES, source.knownColumns() * BYTES_PER_COLUMN);
    if (size <= 0) {
      return largest;
    }
    // Equal ranges, as many for each worker, so that none waits at the end.
    long rounds = Math.ceilDiv(size, largest * job.threads());
    long ranges = Math.clamp(size / FEWEST_BYTES, 1, rounds * job.threads());
    return Math.ceilDiv(size, ranges);
  }
}
