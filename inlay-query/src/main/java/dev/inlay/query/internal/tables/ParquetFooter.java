package dev.inlay.query.internal.tables;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inlay.InlayException;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import dev.inlay.query.internal.sql.SqlNames;
import java.io.BufferedInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.Path;
import java.util.ArrayList;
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

  List<StoredColumn> columns() {
    List<List<SchemaElement>> trees =
        StoredColumn.childrenOf(Objects.requireNonNullElse(content.getSchema(), List.of()));
    List<String> given = new ArrayList<>();
    for (List<SchemaElement> tree : trees) {
      given.add(tree.getFirst().getName());
    }
    List<String> meanings = ArrowMeanings.of(metadata().get(ArrowMeanings.KEY), trees.size());
    List<StoredColumn> columns = new ArrayList<>();
    for (String name : SqlNames.of(given)) {
      columns.add(new StoredColumn(name, trees.get(columns.size()), meanings.get(columns.size())));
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
