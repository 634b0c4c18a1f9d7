package dev.inlay.internal.io;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import java.io.IOException;
import java.io.InputStream;
import java.nio.channels.SeekableByteChannel;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import org.apache.commons.compress.archivers.zip.ZipArchiveEntry;
import org.apache.commons.compress.archivers.zip.ZipFile;
import org.apache.commons.io.input.ProxyInputStream;

/// The one file inside a zip.
final class ZipMember implements AutoCloseable {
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
              name, "this is an Office workbook or document", "Save the sheet as CSV")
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
  }

  String name() {
    return entry.getName();
  }

  long size() {
    return entry.getSize();
  }

  /// Opens the content. The zip library leaves the checksum to its caller.
  InputStream open() throws IOException {
    CRC32 checksum = new CRC32();
    return new ProxyInputStream(new CheckedInputStream(zip.getInputStream(entry), checksum)) {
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
