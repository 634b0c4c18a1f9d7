package dev.inlay.internal.typing;

/// Where the text that some evidence came from lies in the text of the evidence that takes it in.
///
/// @param file its name, or empty where there is only one
/// @param position added to the positions that order fields
public record Placement(String file, long line, long row, long position) {
  public static final Placement SAME = new Placement("", 0, 0, 0);
}
