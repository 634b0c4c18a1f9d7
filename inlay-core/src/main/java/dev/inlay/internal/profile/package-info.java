/// Summarizes columns in one pass over their batches, in memory that does not grow with them.
@NullMarked
package dev.inlay.internal.profile;

import org.jspecify.annotations.NullMarked;
