/// Reads JSON in every shape that holds a table.
@NullMarked
package dev.inlay.internal.json;

import org.jspecify.annotations.NullMarked;
