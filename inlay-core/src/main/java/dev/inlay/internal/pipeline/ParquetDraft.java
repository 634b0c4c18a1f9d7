package dev.inlay.internal.pipeline;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.batch.LeafId;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.parquet.ParquetFile;
import dev.inlay.internal.parquet.RowGroupEncoder;
import dev.inlay.internal.typing.Plan;
import dev.inlay.internal.typing.Vectors;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The Parquet file of the first pass, with a row group for each of its [Origins].
record ParquetDraft(ParquetFile file, int rowsPerRange) implements Draft {

  RowGroupEncoder newEncoder() {
    return new RowGroupEncoder(file.compression());
  }

  @Override
  public Lane newLane() {
    return new GroupLane();
  }

  @Override
  public void truncate(int ranges) {
    file.truncate(ranges);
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

  private final class GroupLane implements Lane {
    private final RowGroupEncoder encoder = newEncoder();
    private @Nullable RangeWorker worker;
    private List<Plan> columns = List.of();
    private long offset;

    @Override
    public void admit(RangeWorker admitted, Plan plan) {
      worker = admitted;
      // So many columns are either refused in the end, or turn out to be a map.
      columns = plan.leaves().size() > Limits.COLUMNS ? List.of() : plan.children();
    }

    @Override
    public void encode() {
      RangeWorker rows = requireNonNull(worker);
      encoder.start(rows.table().rows());
      for (Plan column : columns) {
        try {
          encoder.add(rows.vectors().column(column), Set.of());
        } catch (Vectors.UnfitException _) {
          // Later values may settle how the column is read. If not, the second pass reports this
          // one.
        }
      }
    }

    @Override
    public void place() {
      offset = file.place(encoder);
    }

    @Override
    public void write() {
      file.write(encoder, offset);
    }

    @Override
    public void close() {
      encoder.close();
    }
  }
}
