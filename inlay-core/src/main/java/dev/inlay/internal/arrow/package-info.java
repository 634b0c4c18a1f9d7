/// Arrow arrays, from DuckDB or from a file, as vectors; and the types that change on the way.
@NullMarked
package dev.inlay.internal.arrow;

import org.jspecify.annotations.NullMarked;
