package dev.inlay.internal.common;

import dev.inlay.Compression;

/// How a Parquet file is written.
///
/// @param rowGroupRows the rows of each row group, or 0 for one row group per range
public record WriteSettings(Compression compression, int rowGroupRows, boolean overwrite) {}
