package dev.inlay.internal.batch;

/// Writes a table whose columns are known.
public interface Sink {
  Encoder newEncoder();

  /// Publishes the output after the last batch, and returns its size.
  long finish();

  /// One thread's way in.
  interface Encoder extends AutoCloseable {
    /// Does what can be done side by side with other threads. The batch is kept until [#append].
    void encode(Batch batch, boolean isFirst);

    /// Called in the order of the batches.
    void append();

    @Override
    void close();
  }
}
