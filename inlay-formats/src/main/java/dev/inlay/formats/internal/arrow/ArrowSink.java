package dev.inlay.formats.internal.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.inlay.Column;
import dev.inlay.Compression;
import dev.inlay.Format;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.io.Output;
import dev.inlay.internal.stored.StoredFormat;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.arrow.flatbuf.Block;
import org.apache.arrow.flatbuf.Footer;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.MessageHeader;
import org.apache.arrow.flatbuf.MetadataVersion;

/// Writes each batch as a record batch. A file is a stream between its magic and a footer.
final class ArrowSink implements Sink {
  private final Output.InOrder output;
  private final boolean isFile;
  private final List<Column> columns;
  private final Map<String, String> metadata;
  private final Compression compression;
  private final List<Written> batches = new ArrayList<>();
  private long size;

  private record Written(long offset, int messageBytes, int bodyBytes) {}

  ArrowSink(StoredFormat.Target target) {
    this.output = target.output().inOrder();
    this.isFile = target.format() == Format.ARROW;
    this.columns = target.columns();
    this.metadata = new LinkedHashMap<>(target.metadata());
    this.compression = Objects.requireNonNullElse(target.options().compression(), Compression.NONE);
  }

  /// Returns a message after its marker and length, padded as the format asks.
  private static ByteBuilder message(
      FlatBufferBuilder built, byte kind, int header, int bodyBytes) {
    built.finish(Message.createMessage(built, MetadataVersion.V5, kind, header, bodyBytes, 0));
    byte[] content = built.sizedByteArray();
    int padded = content.length + (-content.length & (Long.BYTES - 1));
    ByteBuilder message = new ByteBuilder();
    message.writeInt(ArrowIndex.MARKER);
    message.writeInt(padded);
    message.write(Arrays.copyOf(content, padded), 0, padded);
    return message;
  }

  private void write(ByteBuilder bytes) {
    output.write(bytes);
    size += bytes.size();
  }

  /// Goes out with the first rows, so that a query that fails at once prints nothing.
  private void start() {
    if (size == 0) {
      ByteBuilder magic = new ByteBuilder();
      magic.write(isFile ? ArrowIndex.MAGIC + "\0\0" : "");
      write(magic);
      FlatBufferBuilder built = new FlatBufferBuilder();
      write(
          message(
              built, MessageHeader.Schema, new SchemaWriter(built).schema(columns, metadata), 0));
    }
  }

  @Override
  public Encoder newEncoder() {
    return new BatchEncoder();
  }

  @Override
  public long finish(Notes notes) {
    start();
    ByteBuilder end = new ByteBuilder();
    end.writeInt(ArrowIndex.MARKER);
    end.writeInt(0);
    if (isFile) {
      byte[] footer = footer();
      end.write(footer, 0, footer.length);
      end.writeInt(footer.length);
      end.write(ArrowIndex.MAGIC);
    }
    write(end);
    return output.publish();
  }

  private byte[] footer() {
    FlatBufferBuilder built = new FlatBufferBuilder();
    int schema = new SchemaWriter(built).schema(columns, metadata);
    Footer.startDictionariesVector(built, 0);
    int dictionaries = built.endVector();
    Footer.startRecordBatchesVector(built, batches.size());
    for (Written batch : batches.reversed()) {
      Block.createBlock(built, batch.offset, batch.messageBytes, batch.bodyBytes);
    }
    int blocks = built.endVector();
    built.finish(Footer.createFooter(built, MetadataVersion.V5, schema, dictionaries, blocks, 0));
    return built.sizedByteArray();
  }

  private final class BatchEncoder implements Encoder {
    private final Body body = new Body(compression);
    private final List<ColumnEncoder> encoders = new ArrayList<>();
    private ByteBuilder message = new ByteBuilder();

    BatchEncoder() {
      for (Column column : columns) {
        encoders.add(new ColumnEncoder(column.type(), column.name(), body));
      }
    }

    @Override
    public void encode(Batch batch, boolean isFirst) {
      body.clear();
      for (int i = 0; i < encoders.size(); i++) {
        encoders.get(i).encode(batch.columns().get(i), batch.rows());
      }
      FlatBufferBuilder built = new FlatBufferBuilder();
      message =
          message(
              built,
              MessageHeader.RecordBatch,
              body.describe(batch.rows(), built),
              body.bytes.size());
    }

    @Override
    public void append() {
      start();
      batches.add(new Written(size, message.size(), body.bytes.size()));
      write(message);
      write(body.bytes);
    }

    @Override
    public void close() {
      body.close();
    }
  }
}
