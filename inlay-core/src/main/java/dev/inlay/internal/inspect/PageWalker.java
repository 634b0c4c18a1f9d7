package dev.inlay.internal.inspect;

import dev.inlay.InlayException;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.function.Predicate;
import java.util.zip.CRC32;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.PageHeader;
import org.apache.parquet.format.Util;
import org.jspecify.annotations.Nullable;

/// Goes through the pages of a Parquet file's column chunks, and checks their checksums if asked.
public final class PageWalker implements AutoCloseable {
  private static final int BUFFER_BYTES = 256 << 10;

  private final Path file;
  private final FileChannel channel;
  private final boolean verifies;
  private final byte[] buffer;

  /// A page.
  ///
  /// @param bytes with its header
  /// @param matches null where there is no checksum, or it was not checked
  public record Found(PageHeader header, long offset, long bytes, @Nullable Boolean matches) {}

  public PageWalker(Path file, boolean verifies) {
    this.file = file;
    this.verifies = verifies;
    this.buffer = new byte[verifies ? BUFFER_BYTES : 0];
    try {
      this.channel = FileChannel.open(file);
    } catch (IOException e) {
      throw Failures.io("read", file, e);
    }
  }

  /// Some writers give an offset of 0 for a page that they do not have.
  public static long startOf(ColumnMetaData chunk) {
    return Math.max(
        0,
        chunk.getDictionary_page_offset() > 0
            ? chunk.getDictionary_page_offset()
            : chunk.getData_page_offset());
  }

  public static String describe(ColumnMetaData chunk, int group) {
    return "a page of column "
        + Words.quote(String.join(".", chunk.getPath_in_schema()))
        + " in row group "
        + (group + 1);
  }

  /// Visits the pages of a chunk in order.
  ///
  /// @param visitor returns whether to go on
  public void walk(ColumnMetaData chunk, int group, Predicate<Found> visitor) {
    try {
      long start = startOf(chunk);
      BoundedInputStream in =
          BoundedInputStream.builder().setInputStream(FooterReader.streamAt(channel, start)).get();
      boolean goesOn = true;
      for (long values = 0; goesOn && values < chunk.getNum_values(); ) {
        long offset = start + in.getCount();
        PageHeader header = readHeader(in, chunk, group);
        if (header.getCompressed_page_size() < 0
            || start + in.getCount() + header.getCompressed_page_size() > channel.size()) {
          throw damaged(chunk, group, " runs past the end of the file");
        }
        Boolean matches = passBody(header, in);
        goesOn = visitor.test(new Found(header, offset, start + in.getCount() - offset, matches));
        values +=
            header.getData_page_header() != null ? header.getData_page_header().getNum_values() : 0;
        values +=
            header.getData_page_header_v2() != null
                ? header.getData_page_header_v2().getNum_values()
                : 0;
      }
    } catch (IOException e) {
      throw Failures.io("read", file, e);
    }
  }

  public InlayException damaged(ColumnMetaData chunk, int group, String problem) {
    return Failures.damaged(Words.printable(file.toString()), describe(chunk, group) + problem);
  }

  private PageHeader readHeader(InputStream in, ColumnMetaData chunk, int group) {
    try {
      return Util.readPageHeader(in);
    } catch (IOException | RuntimeException _) {
      throw damaged(chunk, group, " has a damaged header");
    }
  }

  private @Nullable Boolean passBody(PageHeader header, InputStream in) throws IOException {
    if (!verifies || !header.isSetCrc()) {
      in.skipNBytes(header.getCompressed_page_size());
      return null;
    }
    CRC32 crc = new CRC32();
    for (int left = header.getCompressed_page_size(); left > 0; left -= buffer.length) {
      crc.update(buffer, 0, in.readNBytes(buffer, 0, Math.min(left, buffer.length)));
    }
    return (int) crc.getValue() == header.getCrc();
  }

  @Override
  public void close() {
    try {
      channel.close();
    } catch (IOException e) {
      throw Failures.io("close", file, e);
    }
  }
}
