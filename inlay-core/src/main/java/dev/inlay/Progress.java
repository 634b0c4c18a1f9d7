package dev.inlay;

/// Hears how far a pass over the input has come. Calls come from worker threads, one at a time.
@FunctionalInterface
public interface Progress {
  /// Reports a step.
  ///
  /// @param pass 1, or higher where part of the input is read again
  /// @param bytesRead bytes of the input as stored that this pass has got through
  /// @param totalBytes the size of the input as stored, or -1 for a pipe
  void update(int pass, long bytesRead, long totalBytes);
}
