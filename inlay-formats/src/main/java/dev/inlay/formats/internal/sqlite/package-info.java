/// SQLite databases.
@NullMarked
package dev.inlay.formats.internal.sqlite;

import org.jspecify.annotations.NullMarked;
