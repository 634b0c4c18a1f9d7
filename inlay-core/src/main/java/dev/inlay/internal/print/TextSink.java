package dev.inlay.internal.print;

import static java.util.Objects.requireNonNull;

import dev.inlay.Column;
import dev.inlay.Format;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Json;
import dev.inlay.internal.common.Notes;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Writes CSV, TSV, JSON Lines, or a JSON array of objects or of arrays.
public final class TextSink implements Sink {
  /// Sparse rows can spell out to any size. What a batch has beyond this waits for its turn.
  private static final int MOST_BUFFERED_BYTES = 16 << 20;

  private final TextStream output;
  private final Format format;
  private final boolean asArrays;
  private final List<Column> columns;
  private boolean started;

  /// Starts a text.
  ///
  /// @param asArrays whether JSON has a row of names, and then an array for each row
  public TextSink(TextStream output, Format format, boolean asArrays, List<Column> columns) {
    this.output = output;
    this.format = format;
    this.asArrays = asArrays;
    this.columns = columns;
  }

  @Override
  public Encoder newEncoder() {
    return new BatchPrinter();
  }

  @Override
  public long finish(Notes notes) {
    ByteBuilder text = new ByteBuilder();
    text.write((started ? "" : opening()) + (format == Format.JSON ? "\n]\n" : ""));
    if (!started || text.size() > 0) {
      output.drain(text);
    }
    return output.publish();
  }

  /// Goes out with the first rows, so that a query that fails at once prints nothing.
  private String opening() {
    if (format == Format.JSON) {
      return asArrays ? "[\n" + Json.arrayOf(ColumnNames.of(columns)) : "[";
    }
    return format == Format.JSONL ? "" : CsvRows.header(columns, CsvRows.delimiterOf(format));
  }

  private final class BatchPrinter implements Encoder {
    private final ByteBuilder text = new ByteBuilder();
    private final ByteBuilder room = new ByteBuilder();
    private ByteBuilder ready = text;
    private @Nullable RowPrinter printer;
    private int nextRow;
    private int rows;

    @Override
    public void encode(Batch batch, boolean isFirst) {
      printer =
          asArrays
              ? RowPrinter.ofArrays(columns, batch)
              : RowPrinter.of(format, columns, batch, isFirst);
      nextRow = 0;
      rows = batch.rows();
      printSome(isFirst ? opening() : "");
    }

    private void printSome(String before) {
      RowPrinter current = requireNonNull(printer);
      text.setSize(0);
      text.write(before);
      do {
        current.print(nextRow++, text);
      } while (nextRow < rows && text.size() < MOST_BUFFERED_BYTES);
      ready = output.compressed(text, room);
    }

    @Override
    public void append() {
      started = true;
      output.writeCompressed(ready);
      while (nextRow < rows) {
        printSome("");
        output.writeCompressed(ready);
      }
    }
  }
}
