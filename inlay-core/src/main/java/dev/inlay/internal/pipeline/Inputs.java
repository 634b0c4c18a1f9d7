package dev.inlay.internal.pipeline;

import static java.nio.charset.StandardCharsets.ISO_8859_1;

import dev.inlay.Format;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.ReadSettings;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/// What the user asked to read.
public sealed interface Inputs {
  /// Parquet's magic, and the first byte of the Thrift struct that always follows it.
  String PARQUET_START = "PAR1\u0015";

  /// Whether the first input is Parquet, by the option or else by its content.
  default boolean areParquet(ReadSettings settings) {
    return settings.format() != null ? settings.format() == Format.PARQUET : startsLikeParquet();
  }

  boolean startsLikeParquet();

  /// Files, folders of files, and patterns such as `logs/*.csv`.
  record Named(List<Path> paths) implements Inputs {
    @Override
    public boolean startsLikeParquet() {
      return InputFile.list(paths, new ArrayList<>()).getFirst().isParquet();
    }
  }

  record Streamed(PushbackInputStream stream, String name) implements Inputs {
    public static Streamed of(InputStream stream, String name) {
      return new Streamed(new PushbackInputStream(stream, PARQUET_START.length()), name);
    }

    @Override
    public boolean startsLikeParquet() {
      try {
        byte[] head = stream.readNBytes(PARQUET_START.length());
        stream.unread(head);
        return new String(head, ISO_8859_1).equals(PARQUET_START);
      } catch (IOException e) {
        throw Failures.io("read", name, e);
      }
    }
  }
}
