/// Writes Parquet, with only what every reader takes: V1 pages, plain and dictionary values, and
/// run-length levels.
@NullMarked
package dev.inlay.internal.parquet;

import org.jspecify.annotations.NullMarked;
