package dev.inlay;

import org.jspecify.annotations.Nullable;

/// A failure that the user can mend. The message says where, what was found and what to try, and
/// names options as the command line spells them.
public final class InlayException extends RuntimeException {
  /// What has to change for the call to succeed.
  public enum Kind {
    /// The input is malformed, ambiguous or past a limit.
    BAD_DATA,
    /// A file could not be read or written.
    IO,
    /// The options contradict each other or the input.
    USAGE
  }

  private final Kind kind;

  /// Makes a failure with its whole message.
  public InlayException(Kind kind, String message, @Nullable Throwable cause) {
    super(message, cause);
    this.kind = kind;
  }

  /// Returns what has to change for the call to succeed.
  public Kind kind() {
    return kind;
  }
}
