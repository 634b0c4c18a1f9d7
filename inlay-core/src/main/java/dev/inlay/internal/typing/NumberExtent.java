package dev.inlay.internal.typing;

/// How large the numbers of a column are. `1.234` and `1,234` count by their integer reading in the
/// bounds, which matter only if the column is one of integers.
final class NumberExtent {
  long min = Long.MAX_VALUE;
  long max = Long.MIN_VALUE;
  int integerDigits;
  int scale;

  void addInteger(long value) {
    min = Math.min(min, value);
    max = Math.max(max, value);
  }

  void addDigits(int beforeMark, int afterMark) {
    integerDigits = Math.max(integerDigits, beforeMark);
    scale = Math.max(scale, afterMark);
  }

  void merge(NumberExtent other) {
    min = Math.min(min, other.min);
    max = Math.max(max, other.max);
    addDigits(other.integerDigits, other.scale);
  }
}
