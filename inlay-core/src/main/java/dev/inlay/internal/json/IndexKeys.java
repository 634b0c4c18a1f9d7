package dev.inlay.internal.json;

/// A summary of the keys of an object that may be indexed by row, as pandas writes them.
final class IndexKeys {
  private static final long FNV_PRIME = 0x100000001b3L;

  private long count;
  private long hash = 0xcbf29ce484222325L;
  private boolean integers = true;
  private boolean counting = true;

  void add(String key) {
    integers &= !key.isEmpty();
    for (int i = 0; i < key.length(); i++) {
      char c = key.charAt(i);
      integers &= (c >= '0' && c <= '9') || (c == '-' && i == 0 && key.length() > 1);
      hash = (hash ^ c) * FNV_PRIME;
    }
    hash = (hash ^ Integer.MAX_VALUE) * FNV_PRIME;
    counting = counting && key.equals(Long.toString(count));
    count++;
  }

  long count() {
    return count;
  }

  boolean areIntegers() {
    return integers;
  }

  boolean countRows() {
    return counting;
  }

  boolean equalTo(IndexKeys other) {
    return count == other.count && hash == other.hash;
  }
}
