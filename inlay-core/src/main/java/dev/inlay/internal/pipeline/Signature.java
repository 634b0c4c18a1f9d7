package dev.inlay.internal.pipeline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inlay.Format;
import dev.inlay.internal.io.Codec;
import org.jspecify.annotations.Nullable;

/// Tells binary formats by their first bytes.
final class Signature {
  static final int BYTES = 16;

  private Signature() {}

  /// Returns the binary format of an input, or null for text. The content counts before `--from`,
  /// which in a query may be meant for another table, and that before the name.
  static @Nullable Format formatOf(byte[] head, String name, @Nullable Format chosen) {
    Format format = of(new String(head, ISO_8859_1));
    if (format == null && chosen != null) {
      format = chosen;
    } else if (format == null && Codec.ofName(name) == Codec.NONE) {
      format = Codec.innerExtension(name).equals("xlsm") ? Format.XLSX : Format.ofOutput(name);
    }
    return format == null || format.isText() ? null : format;
  }

  static @Nullable Format of(String head) {
    // Parquet's magic is always followed by this first byte of a Thrift struct.
    if (head.startsWith("PAR1\u0015")) {
      return Format.PARQUET;
    }
    if (head.startsWith("ARROW1\0") || head.startsWith("\u00ff".repeat(4))) {
      return head.startsWith("A") ? Format.ARROW : Format.ARROWS;
    }
    if (head.startsWith("Obj\1")) {
      return Format.AVRO;
    }
    return head.startsWith("SQLite format 3\0") ? Format.SQLITE : null;
  }
}
