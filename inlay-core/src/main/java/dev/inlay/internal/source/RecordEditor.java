package dev.inlay.internal.source;

import dev.inlay.internal.common.FixedLayout;
import dev.inlay.internal.text.Cell;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// Changes the records of a text on their way through a [Splicer], and leaves every other byte as
/// it is. Records are changed in their order, after a look at the first ones.
public interface RecordEditor {
  /// Returns a cell for each column of the record at a position, which becomes the open one.
  List<Cell> open(long position);

  /// Whether each record has the names, so that renaming changes them all.
  default boolean namesEachCell() {
    return false;
  }

  /// Brings the lines with the names in line with the new columns. Called before any record.
  void reshapeHeader();

  /// Writes the open record under the new columns.
  ///
  /// @param changed by the positions of their columns
  void rewrite(Map<Integer, Cell> changed, List<Cell> added);

  /// Leaves the open record out.
  ///
  /// @param isFirst whether all records before it have been left out too
  void delete(boolean isFirst);

  /// Adds a record after the open one, which is the last, or at the start of a table without any.
  ///
  /// @param isFirst whether it has no record before it
  void append(List<Cell> cells, boolean isFirst);

  /// Returns the layout of fixed-width text once all records are written; else null.
  default @Nullable FixedLayout layout(long rows) {
    return null;
  }
}
