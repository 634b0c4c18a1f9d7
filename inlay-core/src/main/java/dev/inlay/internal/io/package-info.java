/// Gets UTF-8 bytes out of files, pipes and compressed streams, and puts outputs in place.
@NullMarked
package dev.inlay.internal.io;

import org.jspecify.annotations.NullMarked;
