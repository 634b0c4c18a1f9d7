package dev.inlay.internal.batch;

import dev.inlay.internal.common.Notes;

/// Writes a table whose columns are known.
public interface Sink extends AutoCloseable {
  Encoder newEncoder();

  /// The same, in place of an encoder of another sink with these columns and options, whose memory
  /// it may take over.
  default Encoder newEncoder(Encoder spare) {
    spare.close();
    return newEncoder();
  }

  /// Publishes the output after the last batch, and returns its size.
  ///
  /// @param notes takes what the format had to spell otherwise
  long finish(Notes notes);

  /// Lets go of what the sink holds beside its output, finished or not.
  @Override
  default void close() {}

  /// One thread's way in.
  interface Encoder extends AutoCloseable {
    /// Does what can be done side by side with other threads. The batch is kept until [#append].
    void encode(Batch batch, boolean isFirst);

    /// Called in the order of the batches.
    void append();

    @Override
    default void close() {}
  }
}
