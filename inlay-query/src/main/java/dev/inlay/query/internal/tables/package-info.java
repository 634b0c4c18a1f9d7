/// Makes files into the views that a query reads, and runs it.
@NullMarked
package dev.inlay.query.internal.tables;

import org.jspecify.annotations.NullMarked;
