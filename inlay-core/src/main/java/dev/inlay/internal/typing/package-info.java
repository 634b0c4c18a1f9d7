/// The value rules: gathers evidence from text columns, decides types, and converts the values.
@NullMarked
package dev.inlay.internal.typing;

import org.jspecify.annotations.NullMarked;
