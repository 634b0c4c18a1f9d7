package dev.inlay.internal.source;

/// A place in the text.
///
/// @param line its physical line, counted from 1
/// @param lineStart the position at which that line starts
public record Cursor(long position, long line, long lineStart) {
  public static final Cursor START = new Cursor(0, 1, 0);
}
