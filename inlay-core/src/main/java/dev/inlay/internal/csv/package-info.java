/// Reads delimited text.
@NullMarked
package dev.inlay.internal.csv;

import org.jspecify.annotations.NullMarked;
