package dev.inlay.internal.io;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.Inflater;
import java.util.zip.InflaterInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.compress.archivers.zip.ZipMethod;
import org.apache.commons.compress.compressors.deflate64.Deflate64CompressorInputStream;
import org.apache.commons.io.input.BoundedInputStream;
import org.apache.commons.io.input.ProxyInputStream;

/// The one file inside a zip.
final class ZipMember implements AutoCloseable {
  private static final int BUFFER_BYTES = 64 << 10;

  private final ZipFile zip;
  private final ZipArchiveEntry entry;

  ZipMember(SeekableByteChannel channel, String name) throws IOException {
    zip = ZipFile.builder().setSeekableByteChannel(channel).get();
    List<ZipArchiveEntry> files = new ArrayList<>();
    for (ZipArchiveEntry candidate : Collections.list(zip.getEntries())) {
      String path = candidate.getName();
      if (!candidate.isDirectory()
          && !path.startsWith("__MACOSX/")
          && !path.endsWith(".DS_Store")) {
        files.add(candidate);
      }
    }
    if (files.size() != 1) {
      zip.close();
      List<String> names = files.stream().map(ZipArchiveEntry::getName).toList();
      throw names.contains("[Content_Types].xml")
          ? Failures.badData(
              name, "this is an Office workbook or document", "For a workbook, add --from xlsx")
          : Failures.badData(
              name,
              "the zip holds "
                  + Words.count(names.size(), "file")
                  + " ("
                  + Words.quoteAll(names)
                  + "), not one",
              "Unpack it, and name the files to read");
    }
    entry = files.getFirst();
    if (entry.getGeneralPurposeBit().usesEncryption()) {
      zip.close();
      throw Failures.badData(name, "the zip is encrypted", "Unpack it first");
    }
  }

  String name() {
    return entry.getName();
  }

  long dataOffset() {
    return entry.getDataOffset();
  }

  /// Decodes the content from the stored bytes, which need not stay open between passes. The zip
  /// library would leave the checksum to its caller too.
  InputStream open(InputStream stored) throws IOException {
    InputStream data =
        new BufferedInputStream(
            BoundedInputStream.builder()
                .setInputStream(stored)
                .setMaxCount(entry.getCompressedSize())
                .get(),
            BUFFER_BYTES);
    InputStream content =
        switch (ZipMethod.getMethodByCode(entry.getMethod())) {
          case STORED -> data;
          case DEFLATED -> new InflaterInputStream(data, new Inflater(true), BUFFER_BYTES);
          case ENHANCED_DEFLATED -> new Deflate64CompressorInputStream(data);
          case null, default -> throw new IOException("its method is not deflate; unpack it first");
        };
    CRC32 checksum = new CRC32();
    return new ProxyInputStream(new CheckedInputStream(content, checksum)) {
      @Override
      protected void afterRead(int count) throws IOException {
        if (count < 0 && checksum.getValue() != entry.getCrc()) {
          throw new IOException("wrong checksum");
        }
      }
    };
  }

  @Override
  public void close() throws IOException {
    zip.close();
  }
}
