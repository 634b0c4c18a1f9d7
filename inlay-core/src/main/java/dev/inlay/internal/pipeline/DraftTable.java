package dev.inlay.internal.pipeline;

import dev.inlay.internal.batch.LeafId;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.parquet.ParquetFile;
import dev.inlay.internal.parquet.RowGroupEncoder;
import dev.inlay.internal.typing.Plan;
import dev.inlay.internal.typing.Vectors;
import java.util.List;
import java.util.Set;

/// The Parquet file of the first pass, with a row group for each of its [Origins].
///
/// @param rowGroupRows the rows of each row group, or 0 for one row group per range
record DraftTable(ParquetFile file, int rowGroupRows) {
  RowGroupEncoder newEncoder() {
    return new RowGroupEncoder(file.compression());
  }

  /// Encodes a worker's rows. Any number of workers may do this at once.
  void encode(RangeWorker worker, Plan plan, RowGroupEncoder encoder) {
    int rows = worker.table().rows();
    encoder.start(rows);
    // So many columns are either refused in the end, or turn out to be a map.
    if (rows == 0 || plan.leaves().size() > Limits.COLUMNS) {
      return;
    }
    for (Plan column : plan.children()) {
      try {
        encoder.add(worker.vectors().column(column), Set.of());
      } catch (Vectors.UnfitException _) {
        // Later values may settle how the column is read. If not, the second pass reports this one.
      }
    }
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
