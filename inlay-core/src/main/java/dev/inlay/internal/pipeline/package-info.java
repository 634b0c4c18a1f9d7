/// Runs a job: cuts inputs into ranges, has workers take each through every stage, and keeps order.
@NullMarked
package dev.inlay.internal.pipeline;

import org.jspecify.annotations.NullMarked;
