package dev.inlay.internal.inspect;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.KeyValue;
import org.apache.parquet.format.Util;

/// The footer of a Parquet file.
///
/// @param bytes its stored size
public record FooterReader(Path file, FileMetaData content, long bytes) {
  private static final int TAIL_BYTES = 8;

  public static FooterReader read(Path file, boolean withRowGroups) {
    String name = Words.printable(file.toString());
    try (FileChannel channel = FileChannel.open(file)) {
      ByteBuffer tail = ByteBuffer.allocate(TAIL_BYTES).order(ByteOrder.LITTLE_ENDIAN);
      channel.read(tail, Math.max(0, channel.size() - TAIL_BYTES));
      String magic = new String(tail.array(), Integer.BYTES, 4, ISO_8859_1);
      long length = Integer.toUnsignedLong(tail.getInt(0));
      if (magic.equals("PARE")) {
        throw Failures.badData(
            name,
            "the file uses Parquet encryption, which Inlay does not read",
            "Decrypt it first");
      }
      if (!magic.equals("PAR1") || length > channel.size() - TAIL_BYTES) {
        throw Failures.damaged(
            name, "it does not end as a Parquet file does, so it is none or is cut off");
      }
      return new FooterReader(
          file,
          parse(streamAt(channel, channel.size() - TAIL_BYTES - length), name, withRowGroups),
          length);
    } catch (IOException e) {
      throw Failures.io("read", file, e);
    }
  }

  private static FileMetaData parse(InputStream in, String name, boolean withRowGroups) {
    try {
      return Util.readFileMetaData(in, !withRowGroups);
    } catch (IOException | RuntimeException e) {
      throw Failures.damaged(name, "its footer is damaged", e);
    }
  }

  public static InputStream streamAt(FileChannel channel, long position) throws IOException {
    return new BufferedInputStream(Channels.newInputStream(channel.position(position)));
  }

  public Map<String, String> metadata() {
    Map<String, String> metadata = new LinkedHashMap<>();
    for (KeyValue pair :
        Objects.requireNonNullElse(content.getKey_value_metadata(), List.<KeyValue>of())) {
      metadata.put(pair.getKey(), Objects.requireNonNullElse(pair.getValue(), ""));
    }
    return metadata;
  }
}
