package dev.inlay.internal.print;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.batch.Types;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.Swar;
import dev.inlay.internal.bytes.Utf8;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.FixedLayout;
import dev.inlay.internal.common.Limits;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.SchemaFile;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.crew.Crew;
import dev.inlay.internal.crew.Turns;
import dev.inlay.internal.io.Chains;
import dev.inlay.internal.io.Codec;
import dev.inlay.internal.io.Output;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;

/// Writes fixed-width text, and the schema file beside it. The cells wait on disk until the widest
/// of each column is known.
///
/// Columns are so many characters wide, as other readers count them. Lines are then padded to one
/// size in bytes, so that a row's number tells where it is.
public final class FixedWidthSink implements Sink {
  private final TextStream output;
  private final Output schemaOutput;
  private final Chains waiting;
  private final List<Column> columns;
  private final List<Integer> givenWidths;
  private final int threads;
  private final Extent extent;
  private long rows;

  /// What some cells need of the layout.
  private static final class Extent {
    final int[] widths;
    final boolean[] quoted;

    /// The most bytes that a line has beyond its characters.
    int extraBytes;

    Extent(int columns) {
      widths = new int[columns];
      quoted = new boolean[columns];
    }

    void include(Extent other) {
      for (int i = 0; i < widths.length; i++) {
        widths[i] = Math.max(widths[i], other.widths[i]);
        quoted[i] |= other.quoted[i];
      }
      extraBytes = Math.max(extraBytes, other.extraBytes);
    }
  }

  /// Starts both files.
  ///
  /// @param widths empty to make each column as wide as it needs
  public FixedWidthSink(
      Output output, Codec codec, List<Column> columns, List<Integer> widths, int threads) {
    if (!widths.isEmpty() && widths.size() != columns.size()) {
      throw Failures.usage(
          "--widths gives "
              + Words.count(widths.size(), "width")
              + " for "
              + Words.count(columns.size(), "column")
              + ".");
    }
    this.output = new TextStream(output, codec);
    this.waiting = new Chains(output.newScratch());
    this.schemaOutput = output.beside(FixedLayout.SUFFIX);
    this.columns = columns;
    this.givenWidths = widths;
    this.threads = threads;
    this.extent = new Extent(columns.size());
  }

  @Override
  public Encoder newEncoder() {
    return new CellPrinter();
  }

  @Override
  public long finish(Notes notes) {
    List<Integer> widths = new ArrayList<>();
    List<Boolean> quoted = new ArrayList<>();
    long lineBytes = extent.extraBytes + 1L;
    for (int i = 0; i < columns.size(); i++) {
      widths.add(
          givenWidths.isEmpty() ? Math.max(1, extent.widths[i]) + gapAfter(i) : givenWidths.get(i));
      quoted.add(extent.quoted[i]);
      lineBytes += widths.getLast();
      if (extent.quoted[i]) {
        notes.addColumn(NoteKind.QUOTED_CELLS, columns.get(i).name(), "");
      }
    }
    if (lineBytes > Limits.RECORD_BYTES) {
      throw Failures.badData(
          "fixed-width text",
          "a line would pass the limit of 256 MiB",
          "Leave the widest columns out with --select");
    }
    writeLines(widths, (int) lineBytes);
    FixedLayout layout =
        new FixedLayout(
            widths,
            new FixedLayout.Recorded(ColumnNames.of(columns), quoted, (int) lineBytes, rows));
    ByteBuilder schema = new ByteBuilder();
    schema.write(SchemaFile.format(columns, layout) + "\n");
    Output.InOrder schemaFile = schemaOutput.inOrder();
    schemaFile.write(schema);
    long size = output.publish();
    schemaFile.publish();
    return size;
  }

  private int gapAfter(int column) {
    return givenWidths.isEmpty() && column < columns.size() - 1 ? 1 : 0;
  }

  private void writeLines(List<Integer> widths, int lineBytes) {
    List<Chains.Block> blocks = waiting.blocksOf(0);
    if (blocks.isEmpty()) {
      output.drain(new ByteBuilder());
    }
    int[] characters = widths.stream().mapToInt(width -> width).toArray();
    int[] rightEdges = new int[characters.length];
    Arrays.setAll(
        rightEdges, i -> Types.isNumber(columns.get(i).type()) ? characters[i] - gapAfter(i) : 0);
    AtomicInteger next = new AtomicInteger();
    Turns writing = new Turns();
    Crew.run(
        Math.min(threads, blocks.size()),
        List.of(writing),
        () -> {
          LinePadder padder = new LinePadder(characters, rightEdges, lineBytes);
          ByteBuilder room = new ByteBuilder();
          for (int block = next.getAndIncrement();
              block < blocks.size();
              block = next.getAndIncrement()) {
            waiting.read(blocks.get(block), padder.cells);
            padder.start();
            ByteBuilder first = output.compressed(padder.padSome(), room);
            if (!writing.await(block)) {
              return;
            }
            output.writeCompressed(first);
            while (padder.hasMore()) {
              output.writeCompressed(output.compressed(padder.padSome(), room));
            }
            writing.pass();
          }
        });
  }

  @Override
  public void close() {
    schemaOutput.close();
  }

  /// Whether text would be read back as null, trimmed, as several lines, or as quoted.
  private static boolean needsQuotes(byte[] text, int start, int end) {
    boolean startsLikeMark = (Swar.word(text, start) & 0xffffff) == 0xbfbbef;
    boolean odd =
        start == end
            || text[start] == ' '
            || text[end - 1] == ' '
            || text[start] == '"'
            || startsLikeMark;
    for (int at = Quoting.nextSpecial(text, start, end, '"');
        at < end && !odd;
        at = Quoting.nextSpecial(text, at + 1, end, '"')) {
      odd = text[at] != '"';
    }
    return odd;
  }

  public static boolean needsQuotes(String text) {
    byte[] bytes = text.getBytes(UTF_8);
    return needsQuotes(Swar.padded(bytes), 0, bytes.length);
  }

  /// Writes cells as [LinePadder] takes them.
  private final class CellPrinter implements Encoder {
    private final Chains.Bundle block = new Chains.Bundle();
    private final Extent own = new Extent(columns.size());
    private final ByteBuilder unquoted = new ByteBuilder();
    private int batchRows;

    @Override
    public void encode(Batch batch, boolean isFirst) {
      ValuePrinter[] cells = new ValuePrinter[columns.size()];
      boolean[] isText = new boolean[cells.length];
      for (int i = 0; i < cells.length; i++) {
        DataType type = columns.get(i).type();
        cells[i] = ValuePrinter.plain(type, batch.columns().get(i));
        isText[i] = Types.isBytes(type) || Types.isNested(type);
      }
      block.clear();
      ByteBuilder out = block.startBlock();
      batchRows = batch.rows();
      for (int row = 0; row < batchRows; row++) {
        int extraBytes = 0;
        for (int i = 0; i < cells.length; i++) {
          extraBytes += print(cells[i], i, isText[i], row, out);
        }
        own.extraBytes = Math.max(own.extraBytes, extraBytes);
      }
    }

    /// Returns the cell's bytes beyond its characters.
    private int print(ValuePrinter values, int column, boolean isText, int row, ByteBuilder out) {
      out.reserve(Long.BYTES);
      int start = out.size() + Long.BYTES;
      out.setSize(start);
      if (values.print(row, out) && isText && needsQuotes(out.bytes(), start, out.size())) {
        unquoted.setSize(0);
        unquoted.write(out.bytes(), start, out.size() - start);
        out.setSize(start);
        Quoting.jsonString(unquoted.bytes(), 0, unquoted.size(), out);
        own.quoted[column] = true;
      }
      int bytes = out.size() - start;
      int characters = isText ? Utf8.countCharacters(out.bytes(), start, out.size()) : bytes;
      Swar.putWord(out.bytes(), start - Long.BYTES, (long) characters << Integer.SIZE | bytes);
      if (characters > own.widths[column]) {
        own.widths[column] = characters;
        requireFit(column, out.bytes(), start, bytes);
      }
      return bytes - characters;
    }

    private void requireFit(int column, byte[] text, int start, int bytes) {
      if (!givenWidths.isEmpty() && own.widths[column] > givenWidths.get(column)) {
        throw Failures.badData(
            "column " + Words.quote(columns.get(column).name()),
            Words.quote(new String(text, start, bytes, UTF_8))
                + " has "
                + own.widths[column]
                + " characters, and its width is "
                + givenWidths.get(column),
            "Widen it, or leave --widths out");
      }
    }

    @Override
    public void append() {
      waiting.append(block, _ -> 0);
      extent.include(own);
      rows += batchRows;
    }
  }
}
