package dev.inlay.formats.internal.avro;

import dev.inlay.Compression;
import dev.inlay.DataType;
import dev.inlay.internal.batch.Batch;
import dev.inlay.internal.batch.Sink;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.io.Output;
import dev.inlay.internal.stored.StoredFormat;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.Objects;
import java.util.concurrent.ThreadLocalRandom;
import java.util.zip.Deflater;
import org.apache.avro.Schema;
import org.apache.avro.file.CodecFactory;
import org.apache.avro.file.DataFileConstants;
import org.apache.avro.file.DataFileWriter;
import org.apache.avro.io.DatumWriter;
import org.apache.avro.io.EncoderFactory;

/// Writes an Avro container. Each thread has a writer of its own with the same marker, so that
/// their blocks can follow one header.
final class AvroSink implements Sink {
  private static final int BLOCK_BYTES = 256 << 10;

  private final Output.InOrder output;
  private final StoredFormat.Target target;
  private final Notes found = new Notes();
  private final Schema schema;
  private final byte[] marker = new byte[DataFileConstants.SYNC_SIZE];
  private boolean started;

  AvroSink(StoredFormat.Target target) {
    this.output = target.output().inOrder();
    this.target = target;
    this.schema = new AvroSchemas(found).record(target.columns(), "");
    ThreadLocalRandom.current().nextBytes(marker);
  }

  private CodecFactory codec() {
    return switch (Objects.requireNonNullElse(target.options().compression(), Compression.NONE)) {
      case ZSTD -> CodecFactory.zstandardCodec(1, true);
      case SNAPPY -> CodecFactory.snappyCodec();
      case GZIP -> CodecFactory.deflateCodec(Deflater.BEST_SPEED);
      case NONE, LZ4 -> CodecFactory.nullCodec();
    };
  }

  @Override
  public Encoder newEncoder() {
    return new BlockWriter();
  }

  @Override
  public long finish(Notes notes) {
    if (!started) {
      output.write(new BlockWriter().header);
    }
    notes.findings().addAll(found.findings());
    return output.publish();
  }

  /// The datum is this writer itself, which knows the row that it has come to.
  private final class BlockWriter implements Encoder, DatumWriter<BlockWriter> {
    private final ValueEncoder rows = new ValueEncoder(new DataType.Struct(target.columns()));
    private final DataFileWriter<BlockWriter> writer = new DataFileWriter<>(this);
    private final ByteBuilder header = new ByteBuilder();
    private final ByteBuilder blocks = new ByteBuilder();
    private int row;

    BlockWriter() {
      writer
          .setCodec(codec())
          .setSyncInterval(BLOCK_BYTES)
          .setEncoder(out -> EncoderFactory.get().binaryEncoder(out, null));
      target.metadata().forEach(writer::setMeta);
      try {
        writer.create(schema, blocks, marker).flush();
      } catch (IOException e) {
        throw new UncheckedIOException("encoding into memory cannot fail", e);
      }
      header.write(blocks.bytes(), 0, blocks.size());
    }

    @Override
    public void encode(Batch batch, boolean isFirst) {
      rows.loadChildren(batch.columns(), batch.rows());
      blocks.setSize(0);
      try {
        for (row = 0; row < batch.rows(); row++) {
          writer.append(this);
        }
        writer.flush();
      } catch (IOException e) {
        throw new UncheckedIOException("encoding into memory cannot fail", e);
      }
    }

    @Override
    public void write(BlockWriter datum, org.apache.avro.io.Encoder out) throws IOException {
      rows.writeFields(row, out);
    }

    @Override
    public void setSchema(Schema same) {}

    @Override
    public void append() {
      if (!started) {
        output.write(header);
        started = true;
      }
      output.write(blocks);
    }
  }
}
