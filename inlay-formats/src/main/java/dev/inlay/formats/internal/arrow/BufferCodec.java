package dev.inlay.formats.internal.arrow;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdException;
import dev.inlay.internal.arrow.ArrowData;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.Swar;
import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Objects;
import net.jpountz.lz4.LZ4FrameInputStream;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.apache.arrow.flatbuf.CompressionType;
import org.jspecify.annotations.Nullable;

/// Compressed buffers: the length before compression, and then an LZ4 or zstd frame. One per
/// thread.
final class BufferCodec implements AutoCloseable {
  /// The length of a buffer that was left as it is.
  private static final long NOT_COMPRESSED = -1;

  private final @Nullable ZstdCompressCtx zstd;

  BufferCodec(byte type) {
    zstd =
        type == CompressionType.ZSTD ? new ZstdCompressCtx().setLevel(1).setChecksum(true) : null;
  }

  void compress(ByteBuilder buffer, ByteBuilder out) {
    Swar.putWord(out.reserve(Long.BYTES), out.size(), buffer.size());
    out.setSize(out.size() + Long.BYTES);
    if (zstd != null) {
      int room = Math.toIntExact(Zstd.compressBound(buffer.size()));
      out.setSize(
          out.size()
              + zstd.compressByteArray(
                  out.reserve(room), out.size(), room, buffer.bytes(), 0, buffer.size()));
      return;
    }
    try (OutputStream frame =
        new LZ4FrameOutputStream(
            out,
            LZ4FrameOutputStream.BLOCKSIZE.SIZE_64KB,
            LZ4FrameOutputStream.FLG.Bits.BLOCK_INDEPENDENCE,
            LZ4FrameOutputStream.FLG.Bits.CONTENT_CHECKSUM)) {
      frame.write(buffer.bytes(), 0, buffer.size());
    } catch (IOException e) {
      throw new UncheckedIOException("encoding into memory cannot fail", e);
    }
  }

  /// @throws IllegalArgumentException if the buffer is damaged
  static MemorySegment decompress(byte type, MemorySegment stored) {
    long length = stored.byteSize() == 0 ? 0 : stored.get(ValueLayout.JAVA_LONG_UNALIGNED, 0);
    if (length == 0 || length == NOT_COMPRESSED) {
      return length == 0 ? ArrowData.NO_BYTES : stored.asSlice(Long.BYTES);
    }
    byte[] frame = stored.asSlice(Long.BYTES).toArray(ValueLayout.JAVA_BYTE);
    byte[] content = new byte[(int) Objects.checkIndex(length, Integer.MAX_VALUE - Long.BYTES)];
    try {
      long found =
          type == CompressionType.ZSTD
              ? Zstd.decompress(content, frame)
              : decompressLz4(frame, content);
      if (found != length) {
        throw new IllegalArgumentException("a buffer has another length than it says");
      }
      return MemorySegment.ofArray(content);
    } catch (IOException | ZstdException e) {
      throw new IllegalArgumentException(e);
    }
  }

  /// Reads on to the frame's end, where its checksum is.
  private static int decompressLz4(byte[] frame, byte[] content) throws IOException {
    try (InputStream in = new org.apache.commons.compress.compressors.lz4.FramedLZ4CompressorInputStream(new ByteArrayInputStream(frame))) {
      int count = in.readNBytes(content, 0, content.length);
      return in.read() < 0 ? count : -1;
    }
  }

  @Override
  public void close() {
    if (zstd != null) {
      zstd.close();
    }
  }
}
