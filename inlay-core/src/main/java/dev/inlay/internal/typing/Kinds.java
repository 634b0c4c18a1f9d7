package dev.inlay.internal.typing;

/// What the value found while classifying a spelling is. Most columns end up with the type that
/// their values suggested, and then nothing is parsed twice.
final class Kinds {
  /// No value: it depends on the column's reading, or the spelling is text.
  static final byte UNREAD = 0;

  static final byte NULL_TOKEN = 1;
  static final byte NULL_WORD = 2;
  static final byte BOOL = 3;
  static final byte INTEGER = 4;

  /// The bits of a double, read with a decimal point.
  static final byte DOUBLE = 5;

  static final byte DAYS = 6;
  static final byte LOCAL_MICROS = 7;
  static final byte UTC_MICROS = 8;
  static final byte TIME_MICROS = 9;

  private Kinds() {}
}
