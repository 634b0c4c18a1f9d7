/// Finds with SQL what an edit changes, and takes that to each kind of file.
@NullMarked
package dev.inlay.query.internal.edit;

import org.jspecify.annotations.NullMarked;
