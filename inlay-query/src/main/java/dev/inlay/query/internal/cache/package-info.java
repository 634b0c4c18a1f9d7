/// Keeps parsed text as Parquet, for later queries.
@NullMarked
package dev.inlay.query.internal.cache;

import org.jspecify.annotations.NullMarked;
