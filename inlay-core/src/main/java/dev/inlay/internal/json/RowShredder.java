package dev.inlay.internal.json;

import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.source.Cursor;
import dev.inlay.internal.source.Range;
import dev.inlay.internal.source.Scan;
import dev.inlay.internal.text.TextTable;
import java.util.ArrayList;
import java.util.List;

/// Turns one record into its row, or with `--records` into the rows inside it.
final class RowShredder {
  private final RecordLayout layout;
  private final Lexer lexer;
  private final Walker walker;
  private final Shredder shredder;
  private final TextTable table;
  private final Scan scan;
  private final List<Target> columns = new ArrayList<>();
  private final ByteBuilder discarded = new ByteBuilder();
  private long recordLine;
  private long recordPosition;

  RowShredder(RecordLayout layout, Lexer lexer, TextTable table, Range range, Scan scan) {
    this.layout = layout;
    this.lexer = lexer;
    this.walker = new Walker(lexer, false);
    this.shredder = new Shredder(lexer, table, range, scan.captures);
    this.table = table;
    this.scan = scan;
    for (String name : layout.names().names()) {
      columns.add(shredder.column(name));
    }
  }

  /// Reads the record at an index, and returns the index after it.
  int record(int at) {
    recordLine = lexer.line;
    recordPosition = lexer.position(at);
    if (layout.framing() == RecordLayout.Framing.MEMBERS) {
      return member(at);
    }
    return layout.path().isEmpty() ? row(addRow(), at) : rowsWithin(at, 0);
  }

  private int addRow() {
    return table.addRow(recordLine, recordPosition);
  }

  private int row(int row, int at) {
    byte first = lexer.text[at];
    if (layout.row() == RecordLayout.Row.OBJECT && first == '{') {
      return shredder.fields(shredder.root, row, at, 1);
    }
    if (layout.row() == RecordLayout.Row.VALUE) {
      return shredder.value(columns.getLast(), row, at, 0);
    }
    if (layout.row() == RecordLayout.Row.ARRAY && first == '[') {
      return cells(row, at);
    }
    Cursor start = lexer.cursor(at);
    int end = pass(at);
    if (first != 'n') {
      String kind = layout.row() == RecordLayout.Row.OBJECT ? "an object" : "an array";
      throw new Malformed(
          start,
          "the record is not " + kind + ", as those before it are",
          "Read each record as one value with --shape values, or set such records aside with"
              + " --bad-rows FILE",
          false);
    }
    return end;
  }

  private int pass(int at) {
    walker.at = at;
    walker.copy(discarded, -1, 0);
    return walker.at;
  }

  private int cells(int row, int bracket) {
    int count = 0;
    walker.at = bracket;
    for (boolean more = walker.enter(); more; more = walker.next(']')) {
      if (count == columns.size()) {
        throw new Malformed(
            walker.cursor(),
            "the row has more values than the table's " + Words.count(count, "column"),
            "Try --shape values or --shape columns, or set such rows aside with --bad-rows FILE",
            false);
      }
      walker.at = shredder.value(columns.get(count++), row, walker.at, 1);
    }
    if (count < columns.size()) {
      scan.shortRows.add(recordLine);
    }
    return walker.at;
  }

  private int member(int quote) {
    int row = addRow();
    walker.at = quote;
    walker.keyString();
    if (columns.size() > (layout.row() == RecordLayout.Row.VALUE ? 1 : 0)) {
      columns.getFirst().node.addScalar(row, lexer.content, lexer.contentStart, lexer.contentEnd);
      columns.getFirst().lastObject = row;
    }
    walker.colon();
    return row(row, walker.at);
  }

  private int rowsWithin(int start, int level) {
    walker.at = start;
    boolean arrived = level == layout.path().size();
    if (walker.peek() != (arrived ? '[' : '{')) {
      throw lacksPath();
    }
    boolean found = arrived;
    for (boolean more = walker.enter(); more; more = walker.next(arrived ? ']' : '}')) {
      if (arrived) {
        walker.at = row(addRow(), walker.at);
        continue;
      }
      String key = walker.key();
      if (key.equals(layout.path().get(level))) {
        found = true;
        walker.at = rowsWithin(walker.at, level + 1);
      } else {
        if (scan.otherKeys.size() < Limits.STRUCT_KEYS) {
          scan.otherKeys.add(key);
        }
        pass(walker.at);
      }
    }
    if (!found) {
      throw lacksPath();
    }
    return walker.at;
  }

  private Malformed lacksPath() {
    return new Malformed(
        walker.cursor(),
        "the record has no array at " + Words.quote(String.join(".", layout.path())),
        "Check --records, or set such records aside with --bad-rows FILE",
        false);
  }
}
