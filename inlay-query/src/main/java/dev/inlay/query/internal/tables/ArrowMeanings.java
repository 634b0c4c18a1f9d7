package dev.inlay.query.internal.tables;

import dev.inlay.internal.common.Limits;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Base64;
import java.util.Collections;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import org.apache.arrow.flatbuf.Duration;
import org.apache.arrow.flatbuf.Field;
import org.apache.arrow.flatbuf.Int;
import org.apache.arrow.flatbuf.Message;
import org.apache.arrow.flatbuf.Schema;
import org.apache.arrow.flatbuf.TimeUnit;
import org.apache.arrow.flatbuf.Type;
import org.jspecify.annotations.Nullable;

/// Reads the Arrow schema that pandas, Polars and pyarrow store in a Parquet file, for the types
/// that Parquet lacks. A duration, for one, is stored as a bare integer.
public final class ArrowMeanings {
  public static final String KEY = "ARROW:schema";

  /// The message follows a marker and its length.
  private static final int PREFIX_BYTES = 8;

  private static final Set<String> KNOWN_TO_PARQUET = Set.of("arrow.uuid", "arrow.json");

  private ArrowMeanings() {}

  /// Returns for each column what its values stand for, or empty text.
  static List<String> of(@Nullable String encoded, int columns) {
    List<String> meanings = new ArrayList<>();
    try {
      ByteBuffer bytes =
          encoded == null ? null : ByteBuffer.wrap(Base64.getDecoder().decode(encoded));
      Schema schema =
          bytes == null
              ? null
              : (Schema)
                  Message.getRootAsMessage(bytes.position(PREFIX_BYTES)).header(new Schema());
      for (int i = 0; schema != null && i < schema.fieldsLength() && i <= columns; i++) {
        meanings.add(meaningOf(schema.fields(i), 0));
      }
    } catch (IllegalArgumentException | IndexOutOfBoundsException _) {
      // Parquet's own schema is the one that counts.
    }
    return meanings.size() == columns ? meanings : Collections.nCopies(columns, "");
  }

  private static String meaningOf(Field field, int depth) {
    for (int i = 0; i < field.customMetadataLength(); i++) {
      String value = String.valueOf(field.customMetadata(i).value());
      if ("ARROW:extension:name".equals(field.customMetadata(i).key())
          && !KNOWN_TO_PARQUET.contains(value)) {
        return value;
      }
    }
    if (field.typeType() == Type.Duration
        && field.type(new Duration()) instanceof Duration duration) {
      return "durations in " + TimeUnit.name(duration.unit()).toLowerCase(Locale.ROOT) + "s";
    }
    if (field.typeType() == Type.Int
        && field.type(new Int()) instanceof Int integer
        && integer.bitWidth() > Long.SIZE) {
      return "integers of " + integer.bitWidth() + " bits";
    }
    String inside = "";
    for (int i = 0; i < field.childrenLength() && inside.isEmpty() && depth < Limits.DEPTH; i++) {
      inside = meaningOf(field.children(i), depth + 1);
    }
    return inside;
  }
}
