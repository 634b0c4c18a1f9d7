/// SQL and lazy tables over any file that Inlay reads. [dev.inlay.query.Workspace] is the way in.
@NullMarked
package dev.inlay.query;

import org.jspecify.annotations.NullMarked;
