package dev.inlay.internal.print;

import static java.util.Objects.requireNonNull;

import dev.inlay.Column;
import dev.inlay.Format;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.io.Codec;
import dev.inlay.internal.io.Output;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// Writes CSV, TSV, JSON Lines or a JSON array. Each batch is compressed by itself, on its own
/// thread: every codec here takes several streams in a row for one.
public final class TextSink implements Sink {
  /// Sparse rows can spell out to any size. What a batch has beyond this waits for its turn.
  private static final int MOST_BUFFERED_BYTES = 16 << 20;

  private final Output.InOrder output;
  private final Format format;
  private final Codec codec;
  private final List<Column> columns;
  private boolean started;

  public TextSink(Output.InOrder output, Format format, Codec codec, List<Column> columns) {
    this.output = output;
    this.format = format;
    this.codec = codec;
    this.columns = columns;
  }

  @Override
  public Encoder newEncoder() {
    return new BatchPrinter();
  }

  @Override
  public long finish() {
    ByteBuilder text = new ByteBuilder();
    text.write((started ? "" : opening()) + (format == Format.JSON ? "\n]\n" : ""));
    if (!started || text.size() > 0) {
      write(compressed(text, new ByteBuilder()));
    }
    return output.publish();
  }

  /// Goes out with the first rows, so that a query that fails at once prints nothing.
  private String opening() {
    return switch (format) {
      case CSV, TSV -> CsvRows.header(columns, CsvRows.delimiterOf(format));
      case JSON -> "[";
      case JSONL, PARQUET -> "";
    };
  }

  private ByteBuilder compressed(ByteBuilder text, ByteBuilder room) {
    if (codec == Codec.NONE) {
      return text;
    }
    room.setSize(0);
    try (OutputStream out = codec.encode(room)) {
      out.write(text.bytes(), 0, text.size());
    } catch (IOException e) {
      throw new UncheckedIOException("encoding into memory cannot fail", e);
    }
    return room;
  }

  private void write(ByteBuilder bytes) {
    started = true;
    output.write(bytes.bytes(), bytes.size());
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
      printer = RowPrinter.of(format, columns, batch, isFirst);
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
      ready = compressed(text, room);
    }

    @Override
    public void append() {
      write(ready);
      while (nextRow < rows) {
        printSome("");
        write(ready);
      }
    }

    @Override
    public void close() {}
  }
}
