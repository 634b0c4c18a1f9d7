package dev.inlay.internal.typing;

import dev.inlay.DataType;

/// How the spellings of a column become values.
///
/// @param decimalComma whether a comma is the decimal mark, and points and spaces group digits
/// @param monthFirst how `3/4/2024` is read
/// @param byPattern whether dates follow the `--date-format` pattern
record Reading(DataType type, boolean decimalComma, boolean monthFirst, boolean byPattern) {
  static final Reading TEXT = of(DataType.Scalar.STRING);
  static final Reading JSON = of(DataType.Scalar.JSON);

  static Reading of(DataType type) {
    return new Reading(type, false, false, false);
  }

  boolean isText() {
    return type == DataType.Scalar.STRING || type == DataType.Scalar.JSON;
  }

  @Override
  public String toString() {
    return type
        + (decimalComma ? " comma" : "")
        + (monthFirst ? " mdy" : "")
        + (byPattern ? " pattern" : "");
  }
}
