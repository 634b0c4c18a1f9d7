/// Reads the footers and page headers of Parquet files.
@NullMarked
package dev.inlay.internal.inspect;

import org.jspecify.annotations.NullMarked;
