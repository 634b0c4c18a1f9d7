/// Reads text in columns of fixed widths.
@NullMarked
package dev.inlay.internal.fixed;

import org.jspecify.annotations.NullMarked;
