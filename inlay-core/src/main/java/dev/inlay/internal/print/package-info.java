/// Typed values as text, spelled so that the readers give the same values back.
@NullMarked
package dev.inlay.internal.print;

import org.jspecify.annotations.NullMarked;
