package dev.inlay.internal.parquet;

import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.ByteStrings;
import org.jspecify.annotations.Nullable;

/// Values of one size whose bytes are ready to store, and whose order is not known here.
record RawValues(ByteStrings strings) implements Values {
  @Override
  public int size() {
    return strings.size();
  }

  @Override
  public long plainBytes() {
    return strings.byteCount();
  }

  @Override
  public void writePlain(char @Nullable [] ids, int from, int to, ByteBuilder out) {
    for (int at = from; at < to; at++) {
      out.writePadded(
          strings.bytes(),
          strings.offsets()[Values.entry(ids, at)],
          strings.offsets()[Values.entry(ids, at) + 1]);
    }
  }

  @Override
  public @Nullable Bounds bounds(char @Nullable [] ids, int from, int to) {
    return null;
  }

  @Override
  public int compare(byte[] left, byte[] right) {
    return 0;
  }

  @Override
  public Values without(boolean[] dropped) {
    throw new IllegalStateException("these values hold no nulls");
  }
}
