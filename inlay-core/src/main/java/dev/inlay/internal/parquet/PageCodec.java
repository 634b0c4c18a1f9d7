package dev.inlay.internal.parquet;

import com.github.luben.zstd.Zstd;
import com.github.luben.zstd.ZstdCompressCtx;
import dev.inlay.Compression;
import dev.inlay.internal.bytes.ByteBuilder;
import java.io.IOException;
import java.util.zip.GZIPOutputStream;
import org.apache.parquet.format.CompressionCodec;
import org.jspecify.annotations.Nullable;
import org.xerial.snappy.Snappy;

/// Compresses pages. One per worker.
final class PageCodec implements AutoCloseable {
  private static final int ZSTD_LEVEL = 1;

  /// Half the level's table, which then fits the fastest cache: on text a tenth less time for up to
  /// 3% more bytes. Another halving would cost 10% on prose and source code.
  private static final int ZSTD_HASH_LOG = 13;

  private final Compression compression;
  private final ByteBuilder compressed = new ByteBuilder();
  private @Nullable ZstdCompressCtx zstd;

  PageCodec(Compression compression) {
    this.compression = compression;
  }

  static CompressionCodec idOf(Compression compression) {
    return switch (compression) {
      case ZSTD -> CompressionCodec.ZSTD;
      case SNAPPY -> CompressionCodec.SNAPPY;
      case GZIP -> CompressionCodec.GZIP;
      case NONE -> CompressionCodec.UNCOMPRESSED;
      case LZ4 -> throw new IllegalStateException("Parquet is not written with LZ4");
    };
  }

  boolean findsRepeats() {
    return compression != Compression.NONE;
  }

  /// Returns the bits to give an id that needs `width`. zstd codes bytes by their frequency, and so
  /// sees that some ids are common only if none straddles two bytes.
  int storedWidth(int width) {
    return compression == Compression.ZSTD && width <= Byte.SIZE
        ? Integer.highestOneBit(2 * width - 1)
        : width;
  }

  /// Returns a buffer that is valid until the next call.
  ByteBuilder compress(ByteBuilder page) throws IOException {
    compressed.setSize(0);
    switch (compression) {
      case ZSTD -> {
        int room = Math.toIntExact(Zstd.compressBound(page.size()));
        compressed.setSize(
            zstd()
                .compressByteArray(
                    compressed.reserve(room), 0, room, page.bytes(), 0, page.size()));
      }
      case SNAPPY -> {
        byte[] room = compressed.reserve(Snappy.maxCompressedLength(page.size()));
        compressed.setSize(Snappy.rawCompress(page.bytes(), 0, page.size(), room, 0));
      }
      case GZIP -> {
        try (GZIPOutputStream gzip = new GZIPOutputStream(compressed, 32 << 10)) {
          gzip.write(page.bytes(), 0, page.size());
        }
      }
      case NONE, LZ4 -> {
        return page;
      }
    }
    return compressed;
  }

  /// Most readers ignore Parquet's page checksums, but none can ignore zstd's.
  private ZstdCompressCtx zstd() {
    if (zstd == null) {
      zstd = new ZstdCompressCtx().setLevel(ZSTD_LEVEL).setHashLog(ZSTD_HASH_LOG).setChecksum(true);
    }
    return zstd;
  }

  @Override
  public void close() {
    if (zstd != null) {
      zstd.close();
    }
  }
}
