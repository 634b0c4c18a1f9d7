package dev.inlay.internal.pipeline;

import dev.inlay.Progress;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.source.TextSource;
import org.jspecify.annotations.Nullable;

/// Sums progress over the inputs of a pass. Called by one worker at a time.
final class ProgressMeter {
  private final @Nullable Progress listener;
  private final long totalBytes;
  private int pass = 1;
  private long earlierInputs;

  ProgressMeter(@Nullable Progress listener, long totalBytes) {
    this.listener = listener;
    this.totalBytes = totalBytes;
  }

  void reach(TextSource source, ByteSource bytes, long position) {
    if (listener != null) {
      long read =
          earlierInputs + bytes.storedBytesBefore((long) (position * source.bytesPerPosition()));
      listener.update(pass, totalBytes < 0 ? read : Math.min(read, totalBytes), totalBytes);
    }
  }

  void finishInput(Input input) {
    earlierInputs += Math.max(0, input.storedSize());
    if (listener != null && totalBytes >= 0) {
      listener.update(pass, Math.min(earlierInputs, totalBytes), totalBytes);
    }
  }

  void repeatInput() {
    pass++;
  }

  void repeatAll() {
    pass++;
    earlierInputs = 0;
  }
}
