package dev.inlay;

/// The codec of Parquet pages, Arrow buffers, Avro blocks, or a whole text file.
public enum Compression {
  /// Zstandard at level 1, with frame checksums.
  ZSTD,
  /// For Parquet and Avro.
  SNAPPY,
  /// For Parquet and text, and as deflate for Avro.
  GZIP,
  NONE,
  /// For Arrow.
  LZ4
}
