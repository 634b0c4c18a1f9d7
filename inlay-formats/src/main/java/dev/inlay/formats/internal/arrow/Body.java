package dev.inlay.formats.internal.arrow;

import com.google.flatbuffers.FlatBufferBuilder;
import dev.inlay.Compression;
import dev.inlay.internal.batch.Ints;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.Swar;
import org.apache.arrow.flatbuf.BodyCompression;
import org.apache.arrow.flatbuf.BodyCompressionMethod;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.CompressionType;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.RecordBatch;
import org.jspecify.annotations.Nullable;

/// The body of a record batch that is being written, and what its message must say of it.
final class Body implements AutoCloseable {
  final ByteBuilder bytes = new ByteBuilder();
  private final ByteBuilder uncompressed = new ByteBuilder();
  private final byte codecType;
  private final @Nullable BufferCodec codec;

  /// The length and the nulls of each array.
  private final Ints nodes = new Ints();

  /// The offset and the length of each buffer.
  private final Ints buffers = new Ints();

  Body(Compression compression) {
    codecType = compression == Compression.ZSTD ? CompressionType.ZSTD : CompressionType.LZ4_FRAME;
    codec = compression == Compression.NONE ? null : new BufferCodec(codecType);
  }

  void clear() {
    bytes.setSize(0);
    nodes.clear();
    buffers.clear();
  }

  void addNode(int length, int nulls) {
    nodes.add(length);
    nodes.add(nulls);
  }

  /// Returns where to write the next buffer, until [#endBuffer].
  ByteBuilder startBuffer() {
    buffers.add(bytes.size());
    uncompressed.setSize(0);
    return codec == null ? bytes : uncompressed;
  }

  void endBuffer() {
    if (codec != null && uncompressed.size() > 0) {
      codec.compress(uncompressed, bytes);
    }
    buffers.add(bytes.size() - buffers.get(buffers.size() - 1));
    Swar.putWord(bytes.reserve(Long.BYTES), bytes.size(), 0);
    bytes.setSize(bytes.size() + (-bytes.size() & (Long.BYTES - 1)));
  }

  /// Builds the `RecordBatch`, whose vectors are filled from their ends.
  int describe(int rows, FlatBufferBuilder out) {
    RecordBatch.startNodesVector(out, nodes.size() / 2);
    for (int i = nodes.size() - 2; i >= 0; i -= 2) {
      FieldNode.createFieldNode(out, nodes.get(i), nodes.get(i + 1));
    }
    int nodeVector = out.endVector();
    RecordBatch.startBuffersVector(out, buffers.size() / 2);
    for (int i = buffers.size() - 2; i >= 0; i -= 2) {
      Buffer.createBuffer(out, buffers.get(i), buffers.get(i + 1));
    }
    int bufferVector = out.endVector();
    int compression =
        codec == null
            ? 0
            : BodyCompression.createBodyCompression(out, codecType, BodyCompressionMethod.BUFFER);
    return RecordBatch.createRecordBatch(out, rows, nodeVector, bufferVector, compression, 0);
  }

  @Override
  public void close() {
    if (codec != null) {
      codec.close();
    }
  }
}
