/// Small tools that the rest of the module shares.
@NullMarked
package dev.inlay.query.internal.common;

import org.jspecify.annotations.NullMarked;
