package dev.inlay.internal.batch;

import dev.inlay.internal.bytes.Capacity;
import java.util.Arrays;

/// A growing list of ints.
public final class Ints {
  private int[] values = new int[2];
  private int size;

  public void add(int value) {
    if (size == values.length) {
      values = Arrays.copyOf(values, Capacity.toHold(size + 1));
    }
    values[size++] = value;
  }

  public int get(int index) {
    return values[index];
  }

  /// In a list of ends, returns where an element starts.
  public int startOf(int index) {
    return index == 0 ? 0 : values[index - 1];
  }

  /// In a list of ends, returns the last, or 0 if there is none.
  public int lastEnd() {
    return startOf(size);
  }

  public int size() {
    return size;
  }

  /// In an ascending list, returns the index of the first element above a value.
  public int firstAbove(int value) {
    int low = 0;
    for (int high = size; low < high; ) {
      int middle = (low + high) >>> 1;
      if (values[middle] <= value) {
        low = middle + 1;
      } else {
        high = middle;
      }
    }
    return low;
  }

  public void clear() {
    if (Capacity.isWasteful(values.length, size)) {
      values = new int[2];
    }
    size = 0;
  }
}
