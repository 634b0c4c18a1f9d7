package dev.inlay.internal.io;

import com.github.luben.zstd.ZstdInputStreamNoFinalizer;
import com.github.luben.zstd.ZstdOutputStreamNoFinalizer;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import java.io.BufferedInputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.OutputStream;
import java.io.PushbackInputStream;
import java.util.HexFormat;
import java.util.Locale;
import java.util.zip.GZIPOutputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorInputStream;
import org.apache.commons.compress.compressors.bzip2.BZip2CompressorOutputStream;
import org.apache.commons.compress.compressors.gzip.GzipCompressorInputStream;
import org.apache.commons.compress.compressors.xz.XZCompressorInputStream;
import org.tukaani.xz.LZMA2Options;
import org.tukaani.xz.XZOutputStream;

/// The compression of a text file. An input's is told by its first bytes, as a pipe has no name.
public enum Codec {
  NONE,
  GZIP,
  ZSTD,
  BZIP2,
  XZ,
  ZIP;

  static final int SIGNATURE_BYTES = 10;
  private static final int BUFFER_BYTES = 64 << 10;

  /// Its dictionary spans a batch. Higher presets only take more memory.
  private static final int XZ_PRESET = 2;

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

  public static Codec ofName(String fileName) {
    return switch (extension(fileName)) {
      case "gz", "gzip", "bgz" -> GZIP;
      case "zst", "zstd" -> ZSTD;
      case "bz2" -> BZIP2;
      case "xz" -> XZ;
      case "zip" -> ZIP;
      default -> NONE;
    };
  }

  /// Returns the lower-case extension of what a file holds under any compression.
  public static String innerExtension(String fileName) {
    int dot = fileName.lastIndexOf('.');
    return ofName(fileName) == NONE ? extension(fileName) : extension(fileName.substring(0, dot));
  }

  private static String extension(String fileName) {
    int dot = fileName.lastIndexOf('.');
    return dot < 0 ? "" : fileName.substring(dot + 1).toLowerCase(Locale.ROOT);
  }

  public OutputStream encode(OutputStream out) throws IOException {
    return switch (this) {
      case NONE -> out;
      case GZIP -> new GZIPOutputStream(out, BUFFER_BYTES);
      case ZSTD -> new ZstdOutputStreamNoFinalizer(out, 1).setChecksum(true);
      case BZIP2 -> new BZip2CompressorOutputStream(out);
      case XZ -> new XZOutputStream(out, new LZMA2Options(XZ_PRESET));
      case ZIP -> throw new IllegalStateException("zip is not written");
    };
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
