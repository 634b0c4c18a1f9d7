package dev.inlay.internal.common;

/// What Inlay refuses rather than run out of memory or stack.
public final class Limits {
  public static final int RECORD_BYTES = 256 << 20;
  public static final int DEPTH = 200;
  public static final int COLUMNS = 20_000;

  /// With a last record on top, the text of one column of a range still fits an array.
  public static final long RANGE_BYTES = 512 << 20;

  /// An object with more distinct keys than this has data for keys, and becomes a map.
  public static final int STRUCT_KEYS = 1_000;

  /// A batch for text output or Java rows, which have no use for large ones.
  public static final int SMALL_BATCH_BYTES = 2 << 20;

  private Limits() {}
}
