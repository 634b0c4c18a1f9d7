package dev.inlay.internal.json;

import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.ByteStrings;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.io.Input;
import dev.inlay.internal.io.Window;
import dev.inlay.internal.source.Cursor;
import dev.inlay.internal.source.Range;
import dev.inlay.internal.source.RangeReader;
import dev.inlay.internal.source.Scan;
import dev.inlay.internal.text.Capture;
import dev.inlay.internal.text.Spellings;
import dev.inlay.internal.text.TextNode;
import dev.inlay.internal.text.TextTable;
import java.util.ArrayList;
import java.util.List;

/// Reads the cells of delimited text as JSON, in the columns whose forced type is nested or `json`.
/// That is how such values are written there.
public final class NestedCells implements RangeReader {
  private final RangeReader cells;
  private final Input input;
  private final Cell cell = new Cell();
  private final Lexer lexer;
  private final Walker walker;
  private final ByteBuilder discarded = new ByteBuilder();

  private NestedCells(RangeReader cells, Input input) {
    this.cells = cells;
    this.input = input;
    this.lexer = new Lexer(new Window(cell), input);
    this.walker = new Walker(lexer, false);
  }

  public static RangeReader around(RangeReader cells, Input input, ReadSettings.Typing typing) {
    return typing.types().isEmpty() && typing.schema().isEmpty()
        ? cells
        : new NestedCells(cells, input);
  }

  @Override
  public long guessStart(long position) {
    return cells.guessStart(position);
  }

  @Override
  public Scan read(Range range, TextTable table) {
    List<Scan> scans = new ArrayList<>();
    Scan shredded =
        Shredder.untilCapturesHold(
            range,
            input,
            scan -> {
              scans.add(cells.read(range, table));
              cell.position = range.start();
              Shredder shredder = new Shredder(lexer, table, range, scan.captures);
              for (TextNode column : table.root().fields().values()) {
                if (column.path().forced() != null && column.path().forcedScalar() == null) {
                  shred(new Target(column, shredder.root, scan.captures), shredder);
                }
              }
            });
    scans.getLast().captures.putAll(shredded.captures);
    return scans.getLast();
  }

  private void shred(Target target, Shredder shredder) {
    TextNode node = target.node;
    Spellings values = node.scalars();
    ByteStrings texts = new ByteStrings();
    int[] slots = new int[values.size()];
    for (int ordinal = 0; ordinal < slots.length; ordinal++) {
      texts.add(values.entries(), values.entryOf(ordinal));
      slots[ordinal] = node.scalarSlots().slotOf(ordinal);
    }
    node.clearScalars();
    for (int i = 0; i < slots.length; i++) {
      int start = open(texts, i);
      byte first = lexer.text[start];
      boolean takesScalars = target.capture == Capture.JSON;
      if ((takesScalars || first == '[' || first == '{') && isOneValue(start)) {
        shredder.value(target, slots[i], start, 1);
      } else if (takesScalars) {
        node.addScalar(slots[i], Words.jsonString(texts.string(i)));
      } else {
        // The survey takes it for a word that means null, or reports that it does not fit.
        node.addScalar(slots[i], texts.bytes(), texts.offsets()[i], texts.offsets()[i + 1]);
      }
    }
  }

  /// Returns the index of the cell's first token. Positions go on rising, as they order the fields.
  private int open(ByteStrings texts, int index) {
    cell.position += cell.length;
    cell.bytes = texts.bytes();
    cell.start = texts.offsets()[index];
    cell.length = texts.offsets()[index + 1] - cell.start;
    lexer.seek(new Cursor(cell.position, 0, -1), Limits.RECORD_BYTES);
    return lexer.skipSpace(0);
  }

  private boolean isOneValue(int start) {
    try {
      walker.at = start;
      walker.copy(discarded, -1, 1);
      return walker.atEnd();
    } catch (Malformed _) {
      return false;
    }
  }

  /// The text of one cell, at a position.
  private static final class Cell implements ByteSource {
    byte[] bytes = {};
    int start;
    int length;
    long position;

    @Override
    public int read(long from, byte[] into, int offset, int most) {
      int passed = (int) (from - position);
      int count = Math.min(most, length - passed);
      if (count <= 0) {
        return -1;
      }
      System.arraycopy(bytes, start + passed, into, offset, count);
      return count;
    }

    @Override
    public long size() {
      return position + length;
    }

    @Override
    public void close() {}
  }
}
