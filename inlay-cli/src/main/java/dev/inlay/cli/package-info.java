/// The `inlay` command: options, terminal output and exit codes around the library.
@NullMarked
package dev.inlay.cli;

import org.jspecify.annotations.NullMarked;
