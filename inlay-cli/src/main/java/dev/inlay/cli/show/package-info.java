/// Lays results out for people: in a terminal, a page or a picture.
@NullMarked
package dev.inlay.cli.show;

import org.jspecify.annotations.NullMarked;
