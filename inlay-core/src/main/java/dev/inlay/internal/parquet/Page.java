package dev.inlay.internal.parquet;

import org.jspecify.annotations.Nullable;

/// What the indexes say of one data page.
///
/// @param size with its header, as stored
/// @param nans -1 for a type that has none
record Page(int size, int firstRow, int values, int nulls, int nans, @Nullable Bounds bounds) {}
