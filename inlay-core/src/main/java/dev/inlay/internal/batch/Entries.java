package dev.inlay.internal.batch;

import dev.inlay.internal.bytes.ByteStrings;
import org.jspecify.annotations.Nullable;

/// The values of a leaf, or its dictionary.
public sealed interface Entries {
  int size();

  /// Marks the entries that stand for null; absent where there are none.
  boolean @Nullable [] nulls();

  /// Bools as 0 and 1, integers, the bits of doubles (floats too), days, or microseconds or
  /// nanoseconds. A decimal takes two longs: the high and the low half of its unscaled value.
  record Numbers(long[] values, int size, boolean @Nullable [] nulls) implements Entries {}

  record Strings(ByteStrings values, boolean @Nullable [] nulls) implements Entries {
    @Override
    public int size() {
      return values.size();
    }
  }
}
