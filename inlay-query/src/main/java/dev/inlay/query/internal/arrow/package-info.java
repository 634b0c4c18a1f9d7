/// Turns arrays in Arrow's C data interface into Inlay's vectors.
@NullMarked
package dev.inlay.query.internal.arrow;

import org.jspecify.annotations.NullMarked;
