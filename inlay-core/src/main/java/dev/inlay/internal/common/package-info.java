/// Settings, limits and the wording of messages, shared by every stage.
@NullMarked
package dev.inlay.internal.common;

import org.jspecify.annotations.NullMarked;
