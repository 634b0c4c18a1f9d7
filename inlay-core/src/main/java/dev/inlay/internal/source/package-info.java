/// What the pipeline asks of a text format, and what it gets back.
@NullMarked
package dev.inlay.internal.source;

import org.jspecify.annotations.NullMarked;
