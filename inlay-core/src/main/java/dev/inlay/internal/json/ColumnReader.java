package dev.inlay.internal.json;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.io.Window;
import dev.inlay.internal.source.Cursor;
import dev.inlay.internal.source.Range;
import dev.inlay.internal.source.RangeReader;
import dev.inlay.internal.source.Scan;
import dev.inlay.internal.text.TextTable;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/// Reads ranges of rows from a table stored by columns. Its positions are row numbers, and its
/// lines are those of the first column.
final class ColumnReader implements RangeReader {
  private final ColumnIndex index;
  private final Input input;
  private final Lexer lexer;
  private final Walker walker;

  ColumnReader(ColumnIndex index, Input input, ByteSource bytes) {
    this.index = index;
    this.input = input;
    this.lexer = new Lexer(new Window(bytes), input);
    this.walker = new Walker(lexer, false);
  }

  @Override
  public long guessStart(long position) {
    return position;
  }

  @Override
  public Scan read(Range range, TextTable table) {
    return Shredder.untilCapturesHold(range, input, scan -> readRows(range, table, scan));
  }

  private void readRows(Range range, TextTable table, Scan scan) {
    long end =
        Math.max(
            range.start(),
            Math.min(Math.min(range.end(), index.rows()), range.start() + range.maxRows()));
    table.clear(range.start());
    Shredder shredder = new Shredder(lexer, table, range, scan.captures);
    Target keys = index.indexName() == null ? null : shredder.column(index.indexName());
    Map<Long, ByteBuilder> badRows = new TreeMap<>();
    for (int column = 0; column < index.stops().size(); column++) {
      Target target = shredder.column(index.header().names().get(column));
      int slot = 0;
      for (long row = range.start(); row < end && (column == 0 || target.wanted); row++) {
        moveTo(row, column, row == range.start());
        if (!range.rejected().isEmpty() && range.rejected().containsKey(row)) {
          copyCell(badRows.computeIfAbsent(row, _ -> new ByteBuilder()));
          continue;
        }
        if (column == 0) {
          table.addRow(lexer.line, row);
        }
        passKey(column == 0 ? keys : null, slot);
        walker.at = shredder.value(target, slot++, walker.at, 1);
      }
    }
    badRows.forEach(
        (row, cells) -> {
          cells.write(']');
          scan.badRows.add(
              new Scan.BadRow(requireNonNull(range.rejected().get(row)), cells.toByteArray()));
        });
    scan.end = new Cursor(end, 0, -1);
    scan.last = end >= index.rows();
  }

  private void moveTo(long row, int column, boolean isFirst) {
    long steps = 1;
    if (isFirst) {
      lexer.seek(index.stops().get(column).get((int) (row / index.stride())), Limits.RECORD_BYTES);
      walker.at = 0;
      steps = row % index.stride();
    }
    for (; steps > 0; steps--) {
      walker.skim();
      walker.at = lexer.startRecord(walker.at + 1);
    }
    walker.peek();
  }

  private void passKey(@Nullable Target keys, int slot) {
    if (index.keyed()) {
      walker.keyString();
      if (keys != null) {
        keys.node.addScalar(slot, lexer.content, lexer.contentStart, lexer.contentEnd);
      }
      walker.colon();
    }
  }

  private void copyCell(ByteBuilder row) {
    row.write(row.size() == 0 ? '[' : ',');
    passKey(null, 0);
    walker.copy(row, Integer.MAX_VALUE, 1);
  }
}
