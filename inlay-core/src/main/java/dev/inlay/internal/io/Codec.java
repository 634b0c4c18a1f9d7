package dev.inlay.internal.io;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.util.HexFormat;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;

/// The compression of an input. It is told by the first bytes, as a pipe has no extension.
enum Codec {
  NONE,
  GZIP,
  ZSTD,
  BZIP2,
  XZ,
  ZIP;

  static final int SIGNATURE_BYTES = 10;
  private static final int BUFFER_BYTES = 64 << 10;

  /// The window of `zstd --long=31`, which large public dumps use.
  private static final int LARGEST_ZSTD_WINDOW_LOG = 31;

  static Codec of(byte[] head) {
    String hex = HexFormat.of().formatHex(head);
    if (hex.startsWith("1f8b")) {
      return GZIP;
    }
    // pzstd starts with a skippable frame.
    if (hex.startsWith("28b52ffd") || hex.startsWith("502a4d18")) {
      return ZSTD;
    }
    if (hex.startsWith("425a68")
        && (hex.startsWith("31415926", 8) || hex.startsWith("17724538", 8))) {
      return BZIP2;
    }
    if (hex.startsWith("fd377a585a00")) {
      return XZ;
    }
    return hex.startsWith("504b0304") || hex.startsWith("504b0506") ? ZIP : NONE;
  }

  /// Decodes every member of a stream. The JDK's own gzip reader is not used, because it takes a
  /// member that is cut off in its header for the end of the file.
  InputStream decode(InputStream stored) throws IOException {
    InputStream in = new BufferedInputStream(stored, BUFFER_BYTES);
    return switch (this) {
      case NONE -> stored;
      case GZIP ->
          GzipCompressorInputStream.builder()
              .setInputStream(in)
              .setDecompressConcatenated(true)
              .get();
      case ZSTD ->
          new ZstdInputStreamNoFinalizer(new LastByteAlone(in)).setLongMax(LARGEST_ZSTD_WINDOW_LOG);
      case BZIP2 -> new BZip2CompressorInputStream(in, true);
      case XZ ->
          XZCompressorInputStream.builder()
              .setInputStream(in)
              .setDecompressConcatenated(true)
              .get();
      case ZIP -> throw new IllegalStateException("a zip is opened by its directory");
    };
  }

  /// zstd-jni takes the input for whole if any frame ended within the last buffer that it read,
  /// even if another was cut off after it. A last buffer of one byte leaves it no such doubt.
  private static final class LastByteAlone extends PushbackInputStream {
    LastByteAlone(InputStream in) {
      super(in);
    }

    @Override
    public int read(byte[] into, int offset, int length) throws IOException {
      int count = super.read(into, offset, length);
      if (count > 1) {
        unread(into[offset + --count]);
      }
      return count;
    }
  }

  /// Explains what a decoder threw.
  static RuntimeException failure(String name, Throwable cause) {
    return switch (cause) {
      case RuntimeException passedOn -> passedOn;
      case Error error -> throw error;
      default -> {
        String detail = cause instanceof EOFException ? "it ends too early" : cause.getMessage();
        yield Failures.badData(
            name,
            "the compressed data is cut off or damaged ("
                + Words.printable(String.valueOf(detail))
                + ")",
            "Copy or download the file again");
      }
    };
  }
}
