package dev.inlay.internal.text;

import org.jspecify.annotations.Nullable;

/// One value as a text file spells it.
///
/// @param text without its quotes and escapes; null for an empty cell, a missing key or JSON's
///   `null`
public record Cell(@Nullable String text, boolean isQuoted) {
  public static final Cell NULL = new Cell(null, false);
}
