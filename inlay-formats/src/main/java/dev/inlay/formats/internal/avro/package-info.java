/// Avro container files.
@NullMarked
package dev.inlay.formats.internal.avro;

import org.jspecify.annotations.NullMarked;
