package dev.inlay.query.internal.tables;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inlay.InlayException;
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
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/// The footer of a Parquet input, for what DuckDB would not tell or check.
record ParquetFooter(Path file, FileMetaData content) {
  private static final int TAIL_BYTES = 8;

  static ParquetFooter read(Path file, boolean withRowGroups) {
    try (FileChannel channel = FileChannel.open(file)) {
      ByteBuffer tail = ByteBuffer.allocate(TAIL_BYTES).order(ByteOrder.LITTLE_ENDIAN);
      channel.read(tail, Math.max(0, channel.size() - TAIL_BYTES));
      String magic = new String(tail.array(), Integer.BYTES, 4, ISO_8859_1);
      long start = channel.size() - TAIL_BYTES - Integer.toUnsignedLong(tail.getInt(0));
      if (magic.equals("PARE")) {
        throw Failures.badData(
            Words.printable(file.toString()),
            "the file uses Parquet encryption, which Inlay does not read",
            "Decrypt it first");
      }
      if (!magic.equals("PAR1") || start < 0) {
        throw damaged(file, "it does not end as a Parquet file does, so it is none or is cut off");
      }
      return new ParquetFooter(file, parse(streamAt(channel, start), file, withRowGroups));
    } catch (IOException e) {
      throw Failures.io("read", file, e);
    }
  }

  private static FileMetaData parse(InputStream in, Path file, boolean withRowGroups) {
    try {
      return Util.readFileMetaData(in, !withRowGroups);
    } catch (IOException | RuntimeException _) {
      throw damaged(file, "its footer is damaged");
    }
  }

  static InputStream streamAt(FileChannel channel, long position) throws IOException {
    return new BufferedInputStream(Channels.newInputStream(channel.position(position)));
  }

  static InlayException damaged(Path file, String problem) {
    return Failures.badData(
        Words.printable(file.toString()), problem, "Copy or download the file again");
  }

  /// Returns each top-level column's schema elements: its own, and those of everything inside it.
  Map<String, List<SchemaElement>> columns() {
    Map<String, List<SchemaElement>> columns = new LinkedHashMap<>();
    List<SchemaElement> elements = Objects.requireNonNullElse(content.getSchema(), List.of());
    for (int start = 1, end = 1; start < elements.size(); start = end) {
      for (int pending = 1; pending > 0 && end < elements.size(); end++) {
        pending += elements.get(end).getNum_children() - 1;
      }
      columns.put(elements.get(start).getName(), elements.subList(start, end));
    }
    return columns;
  }

  Map<String, String> metadata() {
    Map<String, String> metadata = new LinkedHashMap<>();
    for (KeyValue pair :
        Objects.requireNonNullElse(content.getKey_value_metadata(), List.<KeyValue>of())) {
      metadata.put(pair.getKey(), Objects.requireNonNullElse(pair.getValue(), ""));
    }
    return metadata;
  }
}
