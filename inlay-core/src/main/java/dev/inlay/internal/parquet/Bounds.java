package dev.inlay.internal.parquet;

/// The least and greatest value of a page or chunk, encoded as statistics are.
///
/// @param exactMin false where a long string was cut
record Bounds(byte[] min, byte[] max, boolean exactMin, boolean exactMax) {
  Bounds union(Bounds other, Values order) {
    Bounds lower = order.compare(other.min, min) < 0 ? other : this;
    Bounds upper = order.compare(other.max, max) > 0 ? other : this;
    return new Bounds(lower.min, upper.max, lower.exactMin, upper.exactMax);
  }
}
