/// Runs SQL in embedded DuckDB, through its C API.
@NullMarked
package dev.inlay.query.internal.duck;

import org.jspecify.annotations.NullMarked;
