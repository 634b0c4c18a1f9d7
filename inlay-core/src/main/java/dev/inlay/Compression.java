package dev.inlay;

/// The codec of Parquet pages.
public enum Compression {
  /// Zstandard at level 1, with frame checksums.
  ZSTD,
  SNAPPY,
  GZIP,
  NONE
}
