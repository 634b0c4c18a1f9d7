/// Folders of files, partitioned as Hive has them.
@NullMarked
package dev.inlay.internal.dataset;

import org.jspecify.annotations.NullMarked;
