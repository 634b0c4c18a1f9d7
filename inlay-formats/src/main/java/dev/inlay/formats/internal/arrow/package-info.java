/// Arrow IPC files and streams.
@NullMarked
package dev.inlay.formats.internal.arrow;

import org.jspecify.annotations.NullMarked;
