/// Kernels and containers for raw bytes.
@NullMarked
package dev.inlay.internal.bytes;

import org.jspecify.annotations.NullMarked;
