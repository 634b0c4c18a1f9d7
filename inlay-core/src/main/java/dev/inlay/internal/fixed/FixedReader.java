package dev.inlay.internal.fixed;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.inlay.internal.bytes.Swar;
import dev.inlay.internal.common.FixedLayout;
import dev.inlay.internal.common.Json;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.io.ByteSource;
import dev.inlay.internal.io.Window;
import dev.inlay.internal.source.Cursor;
import dev.inlay.internal.source.Fault;
import dev.inlay.internal.source.Lines;
import dev.inlay.internal.source.Range;
import dev.inlay.internal.source.RangeReader;
import dev.inlay.internal.source.Scan;
import dev.inlay.internal.text.TextNode;
import dev.inlay.internal.text.TextTable;
import java.util.Arrays;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Reads ranges of fixed-width text: finds a block of lines, then fills column by column.
final class FixedReader implements RangeReader {
  private static final int BLOCK_LINES = 512;
  private static final int LONGEST_GUESSED_LINE = 1 << 20;
  private static final String SET_ASIDE = "or set such rows aside with --bad-rows FILE";

  private final FixedSource source;
  private final FixedLayout.@Nullable Recorded recorded;
  private final Lines lines;
  private final LineCursor line;

  /// The character at which each column starts, and then where the last ends.
  private final int[] edges;

  private final int[] starts = new int[BLOCK_LINES];
  private final int[] ends = new int[BLOCK_LINES];

  /// For each line of the block that is not ASCII, the byte at each edge.
  private final int[] @Nullable [] bytesOfEdges = new int[BLOCK_LINES][];

  private int blockLines;

  FixedReader(FixedSource source, ByteSource bytes) {
    this.source = source;
    this.recorded = source.layout().recorded();
    this.lines = new Lines(bytes);
    this.line = new LineCursor(new Window(bytes));
    List<Integer> widths = source.layout().widths();
    edges = new int[widths.size() + 1];
    for (int column = 0; column < widths.size(); column++) {
      edges[column + 1] = edges[column] + widths.get(column);
    }
  }

  @Override
  public long guessStart(long position) {
    return lines.nextStart(position - 1, LONGEST_GUESSED_LINE);
  }

  @Override
  public Scan read(Range range, TextTable table) {
    Scan scan = new Scan();
    table.clear(range.start());
    TextNode[] nodes = source.header().declareIn(table);
    for (TextNode node : nodes) {
      node.setMayBePadding(false);
    }
    long end = Math.min(range.end(), source.dataEnd());
    long passed = 0;
    line.seek(range.start());
    while (scan.stoppedAt == null
        && line.position() < end
        && table.rows() < range.maxRows()
        && !line.atEnd()) {
      take(passed++, range, table, scan);
      if (blockLines == BLOCK_LINES || line.isDueToSlide()) {
        fill(nodes, range, table.rows());
      }
    }
    fill(nodes, range, table.rows());
    scan.end = new Cursor(line.position(), passed, -1);
    scan.last = scan.stoppedAt == null && (line.position() >= source.dataEnd() || line.atEnd());
    return scan;
  }

  private void take(long number, Range range, TextTable table, Scan scan) {
    long position = line.position();
    line.advance();
    Fault fault = range.rejected().isEmpty() ? null : range.rejected().get(position);
    fault = fault != null ? fault : faultOf(position, number);
    if (fault != null && (line.isTooLong() || !source.settings().setsBadRowsAside())) {
      scan.stoppedAt = fault;
    } else if (fault != null) {
      scan.badRows.add(
          new Scan.BadRow(fault, Arrays.copyOfRange(line.text(), line.start, line.end)));
    } else if (recorded != null
        || source.settings().delimited().keepEmptyRows()
        || !line.isBlankFrom(line.start)) {
      table.addRow(number, position);
      starts[blockLines] = line.start;
      ends[blockLines] = line.end;
      bytesOfEdges[blockLines++] =
          line.isAscii || source.countsBytes(line.text(), line.start, line.end)
              ? null
              : findEdges();
    }
  }

  private int[] findEdges() {
    int[] found = new int[edges.length];
    for (int i = 1; i < edges.length; i++) {
      found[i] = line.after(line.start + found[i - 1], edges[i] - edges[i - 1]) - line.start;
    }
    return found;
  }

  private @Nullable Fault faultOf(long position, long number) {
    if (line.isTooLong()) {
      return new Fault(
          position,
          number,
          null,
          null,
          "the line is longer than the limit of 256 MiB",
          "Check the file's line ends");
    }
    if (!line.isValid()) {
      return new Fault(
          position, number, null, null, Fault.invalidText(source.input()), Fault.ENCODING_ADVICE);
    }
    int width = edges[edges.length - 1];
    int rest = line.after(line.start, width);
    if (!line.isBlankFrom(rest)) {
      String extra = Words.quote(line.string(rest, line.end).strip());
      return new Fault(
          position,
          number,
          null,
          null,
          "the columns end after "
              + Words.count(width, "character")
              + ", but the line goes on with "
              + extra,
          (recorded == null ? "Add a width for the rest, " : "Mend or remove its schema file, ")
              + SET_ASIDE);
    }
    boolean isWhole = recorded == null || line.position() - position == recorded.lineBytes();
    if (!isWhole && !source.settings().span().isWhole()) {
      return new Fault(
          position,
          number,
          null,
          null,
          "the line does not have the length that the schema file gives",
          "Convert the whole file again");
    }
    if (!isWhole
        && !line.isTerminated
        && line.end - line.start < width
        && requireNonNull(recorded).lineBytes() > 0) {
      return new Fault(
          position,
          number,
          null,
          null,
          "the last line is short and has no line end, so the file seems cut off",
          "Get the whole file, " + SET_ASIDE);
    }
    return null;
  }

  private void fill(TextNode[] nodes, Range range, int rows) {
    for (int column = 0; column < nodes.length; column++) {
      if (range.wants(source.header().names().get(column))) {
        fillColumn(column, nodes[column], rows - blockLines);
      }
    }
    blockLines = 0;
    line.dropLines();
  }

  private void fillColumn(int column, TextNode node, int firstRow) {
    byte[] text = line.text();
    boolean mayBeQuoted = recorded != null && recorded.quoted().get(column);
    for (int i = 0; i < blockLines; i++) {
      int[] ownEdges = bytesOfEdges[i];
      int[] offsets = ownEdges == null ? edges : ownEdges;
      int end = Math.min(ends[i], starts[i] + offsets[column + 1]);
      int start = Spaces.skip(text, Math.min(end, starts[i] + offsets[column]), end);
      if (start < end) {
        end = Spaces.skipBack(text, end);
        node.scalarSlots().add(firstRow + i);
        if (mayBeQuoted && text[start] == '"') {
          addQuoted(start, end, node);
        } else {
          node.scalars().addInRun(text, start, end);
        }
      }
    }
  }

  /// A cell that was edited into something other than a JSON string stays as it stands.
  private void addQuoted(int start, int end, TextNode node) {
    String cell = line.string(start, end);
    String value = Json.unquoted(cell);
    byte[] bytes = (value == null ? cell : value).getBytes(UTF_8);
    node.scalars().addInRun(Swar.padded(bytes), 0, bytes.length);
  }
}
