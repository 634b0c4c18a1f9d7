/// Typed columns in memory: what sources hand to sinks.
@NullMarked
package dev.inlay.internal.batch;

import org.jspecify.annotations.NullMarked;
