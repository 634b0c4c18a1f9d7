/// Inlay's public API. Start at [dev.inlay.Inlay]; packages below `internal` may change at any
/// time.
@NullMarked
package dev.inlay;

import org.jspecify.annotations.NullMarked;
