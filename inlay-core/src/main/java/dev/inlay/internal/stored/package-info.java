/// What the pipeline asks of a binary format.
@NullMarked
package dev.inlay.internal.stored;

import org.jspecify.annotations.NullMarked;
