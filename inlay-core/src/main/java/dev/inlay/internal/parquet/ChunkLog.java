package dev.inlay.internal.parquet;

import static java.util.Objects.requireNonNull;

import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.io.ScratchFile;
import java.io.DataOutput;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import org.apache.parquet.format.BoundaryOrder;
import org.jspecify.annotations.Nullable;

/// Keeps the chunks of every row group on disk until the footer is written. In memory they would
/// grow with the file: a wide table has hundreds of thousands.
final class ChunkLog {
  private final ScratchFile file;
  private final List<Long> groupEnds = new ArrayList<>(List.of(0L));

  ChunkLog(ScratchFile file) {
    this.file = file;
  }

  void add(List<Chunk> group) throws IOException {
    ByteBuilder bytes = new ByteBuilder();
    DataOutput out = new DataOutputStream(bytes);
    for (Chunk chunk : group) {
      out.writeInt(chunk.dictionarySize());
      out.writeLong(chunk.rawSize());
      out.writeInt(chunk.pages().size());
      for (Page page : chunk.pages()) {
        for (int number :
            new int[] {page.size(), page.firstRow(), page.values(), page.nulls(), page.nans()}) {
          out.writeInt(number);
        }
        write(page.bounds(), out);
      }
      write(chunk.bounds(), out);
      out.writeInt(chunk.order().getValue());
    }
    file.write(bytes.bytes(), 0, bytes.size());
    groupEnds.add(file.size());
  }

  private static void write(@Nullable Bounds bounds, DataOutput out) throws IOException {
    out.writeBoolean(bounds != null);
    if (bounds != null) {
      out.writeInt(bounds.min().length);
      out.write(bounds.min());
      out.writeInt(bounds.max().length);
      out.write(bounds.max());
      out.writeBoolean(bounds.exactMin());
      out.writeBoolean(bounds.exactMax());
    }
  }

  List<Chunk> get(int group) {
    ByteBuffer in =
        ByteBuffer.allocate(Math.toIntExact(groupEnds.get(group + 1) - groupEnds.get(group)));
    file.readFully(groupEnds.get(group), in.array(), 0, in.capacity());
    List<Chunk> chunks = new ArrayList<>();
    while (in.hasRemaining()) {
      int dictionarySize = in.getInt();
      long rawSize = in.getLong();
      List<Page> pages = new ArrayList<>();
      for (int count = in.getInt(); pages.size() < count; ) {
        pages.add(
            new Page(
                in.getInt(), in.getInt(), in.getInt(), in.getInt(), in.getInt(), readBounds(in)));
      }
      chunks.add(
          new Chunk(
              dictionarySize,
              rawSize,
              pages,
              readBounds(in),
              requireNonNull(BoundaryOrder.findByValue(in.getInt()))));
    }
    return chunks;
  }

  private static @Nullable Bounds readBounds(ByteBuffer in) {
    return in.get() == 0
        ? null
        : new Bounds(readBytes(in), readBytes(in), in.get() != 0, in.get() != 0);
  }

  private static byte[] readBytes(ByteBuffer in) {
    byte[] bytes = new byte[in.getInt()];
    in.get(bytes);
    return bytes;
  }

  void truncate(int groups) {
    groupEnds.subList(groups + 1, groupEnds.size()).clear();
    file.truncate(groupEnds.getLast());
  }
}
