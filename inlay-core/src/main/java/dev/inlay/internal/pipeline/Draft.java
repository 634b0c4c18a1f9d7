package dev.inlay.internal.pipeline;

import dev.inlay.internal.typing.Plan;

/// Takes the ranges of the first pass, each under the types known by then.
interface Draft extends AutoCloseable {
  /// The rows that each range must have, or 0 for any number.
  default int rowsPerRange() {
    return 0;
  }

  /// Whether ranges are still of use, or only their evidence.
  default boolean wantsRows() {
    return true;
  }

  Lane newLane();

  /// Takes back all but the first ranges, as an input is to be read again.
  void truncate(int ranges);

  @Override
  default void close() {}

  /// One thread's way in. A range with rows goes through each step in turn.
  interface Lane extends AutoCloseable {
    /// Called in the order of the ranges.
    void admit(RangeWorker worker, Plan plan);

    /// Called side by side with other threads.
    void encode();

    /// Called in the order of the ranges.
    void place();

    /// Called side by side with other threads.
    default void write() {}

    @Override
    default void close() {}
  }
}
