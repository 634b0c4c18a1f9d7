package dev.inlay.internal.pipeline;

import dev.inlay.internal.batch.LeafId;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.parquet.ParquetFile;
import dev.inlay.internal.parquet.RowGroupEncoder;
import dev.inlay.internal.source.Cursor;
import dev.inlay.internal.text.TextNode;
import dev.inlay.internal.text.TextTable;
import dev.inlay.internal.typing.Plan;
import dev.inlay.internal.typing.Vectors;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;

/// The Parquet file of the first pass, and where in the input each of its row groups came from.
final class DraftTable {
  /// @param filled the columns that have any value in these rows
  record Origin(Cursor start, long end, int rows, Set<String> filled) {}

  private final ParquetFile file;
  private final int rowGroupRows;
  private final List<Origin> origins = new ArrayList<>();
  private final List<Part> parts = new ArrayList<>();

  DraftTable(ParquetFile file, int rowGroupRows) {
    this.file = file;
    this.rowGroupRows = rowGroupRows;
  }

  ParquetFile file() {
    return file;
  }

  int rowGroupRows() {
    return rowGroupRows;
  }

  Origin originOf(int group) {
    return origins.get(group);
  }

  Part partOf(int group) {
    return parts.get(group);
  }

  RowGroupEncoder newEncoder() {
    return new RowGroupEncoder(file.compression());
  }

  /// Encodes a worker's rows. Any number of workers may do this at once.
  Origin encode(RangeWorker worker, Plan plan, RowGroupEncoder encoder, Cursor start, long end) {
    TextTable table = worker.table();
    Set<String> filled = new HashSet<>();
    encoder.start(table.rows());
    // So many columns are either refused in the end, or turn out to be a map.
    boolean hopeless = plan.leaves().size() > Limits.COLUMNS;
    for (Plan column : table.rows() == 0 ? List.<Plan>of() : plan.children()) {
      TextNode node = table.root().fields().get(column.key());
      if (node != null && node.hasValues()) {
        filled.add(column.key());
      }
      try {
        if (!hopeless) {
          encoder.add(worker.vectors().column(column), Set.of());
        }
      } catch (Vectors.UnfitException _) {
        // Later values may settle how the column is read. If not, the second pass reports this one.
      }
    }
    return new Origin(start, end, table.rows(), filled);
  }

  /// Gives encoded rows the next place in the file, and returns their offset.
  long place(Part part, Origin origin, RowGroupEncoder encoder) {
    if (origin.rows == 0) {
      return 0;
    }
    boolean same = !origins.isEmpty() && origins.getLast().filled.equals(origin.filled);
    origins.add(
        same
            ? new Origin(origin.start, origin.end, origin.rows, origins.getLast().filled)
            : origin);
    parts.add(part);
    return file.place(encoder);
  }

  void truncate(int groups) {
    file.truncate(groups);
    origins.subList(groups, origins.size()).clear();
    parts.subList(groups, parts.size()).clear();
  }

  /// Whether every row group was encoded just as the final plan has it.
  boolean follows(Plan plan) {
    List<LeafId> leaves = plan.leaves();
    for (int group = 0; group < file.groupCount(); group++) {
      if (!file.leavesOf(group).equals(leaves)) {
        return false;
      }
    }
    return true;
  }
}
