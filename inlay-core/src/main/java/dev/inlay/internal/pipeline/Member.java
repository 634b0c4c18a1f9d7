package dev.inlay.internal.pipeline;

import dev.inlay.internal.io.Input;
import java.util.Map;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/// One input of a text table, which is opened when its turn comes.
final class Member implements AutoCloseable {
  private final Supplier<Input> opener;
  private @Nullable Input input;

  /// As stored, or -1 for a pipe.
  final long size;

  /// The columns that have one value in all of its rows.
  final Map<String, @Nullable String> constants;

  Member(Supplier<Input> opener, long size, Map<String, @Nullable String> constants) {
    this.opener = opener;
    this.size = size;
    this.constants = constants;
  }

  Input input() {
    input = input != null ? input : opener.get();
    return input;
  }

  @Override
  public void close() {
    if (input != null) {
      input.close();
    }
  }
}
