package dev.inlay.formats.internal.arrow;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import com.github.luben.zstd.ZstdException;
import dev.inlay.internal.arrow.ArrowData;
import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.Swar;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.lang.foreign.MemorySegment;
import java.lang.foreign.ValueLayout;
import java.util.Objects;
import net.jpountz.lz4.LZ4FrameOutputStream;
import org.apache.arrow.flatbuf.CompressionType;
import org.jspecify.annotations.Nullable;

/// Compressed buffers: the length before compression, and then an LZ4 or zstd frame. One per
/// thread.
final class BufferCodec implements AutoCloseable {
  /// The length of a buffer that was left as it is.
  private static final long NOT_COMPRESSED = -1;

  /// No frame holds more for each of its bytes, so a greater length is damaged and need not be
  /// allocated.
  private static final long MOST_RATIO = 1 << 16;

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
    int frameBytes = Math.toIntExact(stored.byteSize() - Long.BYTES);
    byte[] frame = new byte[frameBytes + Swar.PADDING];
    MemorySegment.copy(stored, ValueLayout.JAVA_BYTE, Long.BYTES, frame, 0, frameBytes);
    byte[] content =
        new byte
            [(int)
                    Objects.checkIndex(
                        length,
                        Math.min(MOST_RATIO * frameBytes, Integer.MAX_VALUE - 2L * Swar.PADDING))
                + Swar.PADDING];
    try {
      long found =
          type == CompressionType.ZSTD
              ? Zstd.decompressByteArray(content, 0, (int) length, frame, 0, frameBytes)
              : Lz4Frame.decode(frame, content);
      if (found != length) {
        throw new IllegalArgumentException("a buffer has another length than it says");
      }
      return MemorySegment.ofArray(content).asSlice(0, length);
    } catch (ZstdException e) {
      throw new IllegalArgumentException(e);
    }
  }

  @Override
  public void close() {
    if (zstd != null) {
      zstd.close();
    }
  }
}
