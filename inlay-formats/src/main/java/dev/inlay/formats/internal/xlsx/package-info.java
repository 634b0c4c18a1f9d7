/// Excel workbooks.
@NullMarked
package dev.inlay.formats.internal.xlsx;

import org.jspecify.annotations.NullMarked;
