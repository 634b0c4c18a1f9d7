package dev.inlay.internal.pipeline;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.source.Range;
import dev.inlay.internal.source.RangeReader;
import dev.inlay.internal.source.Scan;
import dev.inlay.internal.source.TextSource;
import dev.inlay.internal.text.TextTable;
import dev.inlay.internal.typing.Plan;
import dev.inlay.internal.typing.ValueRules;

/// How a table of one text file was read in the end.
///
/// @param plan of the columns that were wanted
public record TextLayout(TextSource source, Plan plan, ValueRules rules) {
  private static final long RANGE_BYTES = 2 << 20;

  /// Hears of rows in their order.
  public interface Visitor {
    /// Returns whether to go on.
    boolean visit(long firstRow, TextTable rows);
  }

  /// Finds where the rows are, without parsing their values.
  public void locate(ByteSource bytes, Visitor visitor) {
    RangeReader reader = source.newReader(bytes);
    TextTable table = TextTable.withPositions(rules.options(), source.syntax());
    long row = 0;
    for (long position = source.first().position(); ; row += table.rows()) {
      Scan scan =
          reader.read(
              Range.exact(position, position + RANGE_BYTES, plan.captures()).only(_ -> false),
              table);
      if (scan.stoppedAt != null) {
        throw Failures.changedWhileRead(source.input().name());
      }
      if ((table.rows() > 0 && !visitor.visit(row, table)) || scan.last) {
        return;
      }
      position = scan.end.position();
    }
  }
}
