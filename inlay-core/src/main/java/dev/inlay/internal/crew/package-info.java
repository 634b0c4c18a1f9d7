/// Threads that share a job, and take turns where order matters.
@NullMarked
package dev.inlay.internal.crew;

import org.jspecify.annotations.NullMarked;
