/// Finds the tables that a query names, and the columns that it needs of each.
@NullMarked
package dev.inlay.query.internal.sql;

import org.jspecify.annotations.NullMarked;
