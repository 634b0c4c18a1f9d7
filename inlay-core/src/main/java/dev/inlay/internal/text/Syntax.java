package dev.inlay.internal.text;

/// What the value rules need to know of the text around a value.
public enum Syntax {
  /// A comma inside a value may as well separate the items of a list.
  COMMA_SEPARATED,
  OTHER_SEPARATED,
  JSON
}
