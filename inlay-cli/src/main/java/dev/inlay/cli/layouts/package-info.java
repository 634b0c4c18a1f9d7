/// Writes a table in each storage layout, and measures jobs on it in processes of their own.
@NullMarked
package dev.inlay.cli.layouts;

import org.jspecify.annotations.NullMarked;
