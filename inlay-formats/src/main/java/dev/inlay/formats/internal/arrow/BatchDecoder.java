package dev.inlay.formats.internal.arrow;

import dev.inlay.internal.arrow.ArrowData;
import java.lang.foreign.MemorySegment;
import java.util.ArrayList;
import java.util.List;
import java.util.Objects;
import java.util.function.LongFunction;
import org.apache.arrow.flatbuf.Buffer;
import org.apache.arrow.flatbuf.FieldNode;
import org.apache.arrow.flatbuf.RecordBatch;

/// Finds the arrays of one record batch in its body, field after field.
final class BatchDecoder {
  private final RecordBatch batch;
  private final MemorySegment body;
  private final boolean isOld;
  private final LongFunction<List<ArrowData>> dictionaries;
  private int nextNode;
  private int nextBuffer;
  private int nextViews;

  BatchDecoder(
      RecordBatch batch,
      MemorySegment body,
      boolean isOld,
      LongFunction<List<ArrowData>> dictionaries) {
    this.batch = batch;
    this.body = body;
    this.isOld = isOld;
    this.dictionaries = dictionaries;
  }

  /// Passes the next field without touching its buffers.
  void skip(IpcField field) {
    nextNode++;
    nextBuffer += (field.hasValidity(isOld) ? 1 : 0) + bufferCount(field);
    field.children().forEach(this::skip);
  }

  ArrowData next(IpcField field) {
    FieldNode node = batch.nodes(Objects.checkIndex(nextNode++, batch.nodesLength()));
    MemorySegment validity = ArrowData.NO_BYTES;
    if (field.hasValidity(isOld) && node.nullCount() == 0) {
      nextBuffer++;
    } else if (field.hasValidity(isOld)) {
      validity = nextBuffer();
      Objects.checkIndex(0, field.type().format().startsWith("+u") ? 0 : validity.byteSize());
    }
    List<MemorySegment> buffers = new ArrayList<>();
    for (int count = bufferCount(field); buffers.size() < count; ) {
      buffers.add(nextBuffer());
    }
    List<ArrowData> children = new ArrayList<>();
    for (IpcField child : field.children()) {
      children.add(next(child));
    }
    List<ArrowData> dictionary =
        field.type().dictionary() == null ? List.of() : dictionaries.apply(field.dictionaryId());
    return new ArrowData(node.length(), 0, validity, buffers, children, dictionary);
  }

  private int bufferCount(IpcField field) {
    boolean hasViews = field.type().format().startsWith("v");
    return field.bufferCount()
        + (hasViews
            ? Math.toIntExact(
                batch.variadicBufferCounts(
                    Objects.checkIndex(nextViews++, batch.variadicBufferCountsLength())))
            : 0);
  }

  private MemorySegment nextBuffer() {
    Buffer buffer = batch.buffers(Objects.checkIndex(nextBuffer++, batch.buffersLength()));
    MemorySegment stored =
        buffer.length() == 0 ? ArrowData.NO_BYTES : body.asSlice(buffer.offset(), buffer.length());
    return batch.compression() == null
        ? stored
        : BufferCodec.decompress(batch.compression().codec(), stored);
  }
}
