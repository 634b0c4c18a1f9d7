package dev.inlay.internal.json;

import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.source.Cursor;
import dev.inlay.internal.source.Header;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// Where the values are in a table that is stored column by column, so that a range of rows can be
/// read from each column without holding any of them whole.
///
/// @param keyed whether the columns are objects from row index to value
/// @param indexName the column that takes those keys, or null where they only count the rows
/// @param stride the rows between two stops
/// @param stops for each column, where rows 0, `stride`, ... start
/// @param end where the table's container ends
record ColumnIndex(
    Header header,
    boolean keyed,
    @Nullable String indexName,
    long rows,
    int stride,
    List<List<Cursor>> stops,
    Cursor end) {

  /// The text of all columns together between two stops.
  private static final int STRIDE_BYTES = 1 << 20;

  /// Checks the whole table at a cursor, which is an array of arrays or an object.
  static ColumnIndex build(Input input, Cursor start, ReadSettings.Typing typing) {
    input.allowRandomAccess();
    try (ByteSource bytes = input.open(0)) {
      long rows =
          new Builder(input, Walker.from(start, bytes, input), Integer.MAX_VALUE).countRows();
      int stride = Math.clamp(rows * STRIDE_BYTES / Math.max(bytes.size(), 1), 1, 1 << 20);
      return new Builder(input, Walker.from(start, bytes, input), stride).build(typing);
    }
  }

  private static final class Builder {
    private final Input input;
    private final Walker walker;
    private final int stride;
    private final boolean named;
    private final List<String> names = new ArrayList<>();
    private final List<List<Cursor>> stops = new ArrayList<>();
    private final Set<String> keysSeen = new HashSet<>();
    private final ByteBuilder discarded = new ByteBuilder();
    private IndexKeys keys = new IndexKeys();
    private boolean keyed;
    private long rows;

    Builder(Input input, Walker walker, int stride) {
      this.input = input;
      this.walker = walker;
      this.stride = stride;
      this.named = walker.peek() == '{';
    }

    long countRows() {
      if (walker.enter()) {
        readColumn();
      }
      return rows;
    }

    ColumnIndex build(ReadSettings.Typing typing) {
      for (boolean more = walker.enter(); more; more = walker.next(named ? '}' : ']')) {
        readColumn();
        if (names.size() > Limits.COLUMNS) {
          throw Failures.badData(
              input.name(),
              "read as columns, the table has more than 20,000, which is the limit",
              "If the inner arrays are rows, use --shape arrays");
        }
      }
      if (names.isEmpty()) {
        throw refusal("there are no columns");
      }
      Header header = Header.of(names, input, typing);
      String indexName =
          keyed && !keys.countRows() ? header.names().contains("index") ? "_index" : "index" : null;
      return new ColumnIndex(header, keyed, indexName, rows, stride, stops, walker.cursor());
    }

    private void readColumn() {
      String name = named ? walker.key() : "";
      if (named && !keysSeen.add(name)) {
        throw walker.lexer().repeatedKey(walker.at, name);
      }
      keyed = names.isEmpty() ? named && walker.peek() == '{' : keyed;
      if (walker.peek() != (keyed ? '{' : '[')) {
        throw refusal("this value is not a column like the others");
      }
      boolean more = walker.enter();
      if (!named) {
        if (!more || walker.peek() != '"') {
          throw refusal("this array does not start with a column's name");
        }
        name = walker.cell();
        more = walker.next(']');
      }
      names.add(name);
      readValues(more);
    }

    private void readValues(boolean hasValue) {
      IndexKeys columnKeys = new IndexKeys();
      stops.add(new ArrayList<>());
      long count = 0;
      for (boolean more = hasValue; more; more = walker.next(keyed ? '}' : ']'), count++) {
        if (count % stride == 0) {
          stops.getLast().add(walker.cursor());
        }
        if (keyed) {
          columnKeys.add(walker.key());
        }
        walker.copy(discarded, -1, 1);
      }
      if (names.size() > 1 && (count != rows || !columnKeys.equalTo(keys))) {
        String name = Words.quote(names.getLast());
        throw refusal(
            count == rows
                ? name + " has other keys than the first column"
                : name
                    + " has "
                    + Words.count(count, "value")
                    + ", but the first column has "
                    + Words.number(rows));
      }
      rows = count;
      keys = columnKeys;
    }

    private Malformed refusal(String problem) {
      return new Malformed(
          walker.cursor(),
          problem,
          "If the table is not stored by columns, say how with --shape",
          true);
    }
  }
}
