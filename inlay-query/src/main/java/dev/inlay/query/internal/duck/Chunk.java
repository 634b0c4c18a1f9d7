package dev.inlay.query.internal.duck;

/// A few thousand rows of a result. Any thread may export them while the result goes on.
public record Chunk(long handle, int rows, long arrowOptions) implements AutoCloseable {
  /// Copies the rows into an array, which the caller must release.
  public void export(CArray into) {
    EngineException.check(
        Library.call("data_chunk_to_arrow", arrowOptions, handle, into.address()));
  }

  @Override
  public void close() {
    Library.destroy("destroy_data_chunk", handle);
  }
}
