/// A range of the input as columns of untyped text: what every text reader produces.
@NullMarked
package dev.inlay.internal.text;

import org.jspecify.annotations.NullMarked;
