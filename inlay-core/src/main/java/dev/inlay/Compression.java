package dev.inlay;

/// The codec of Parquet pages, or of a whole text file.
public enum Compression {
  /// Zstandard at level 1, with frame checksums.
  ZSTD,
  /// For Parquet only.
  SNAPPY,
  GZIP,
  NONE
}
