package dev.inlay.internal.pipeline;

import dev.inlay.Format;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.ReadSettings;
import java.io.IOException;
import java.io.InputStream;
import java.io.PushbackInputStream;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// What the user asked to read.
public sealed interface Inputs {

  /// Returns the same inputs with their folders and patterns turned into files.
  default Inputs listed() {
    return this;
  }

  /// Returns the files once they are listed; none for a stream.
  default List<InputFile> files() {
    return List.of();
  }

  /// Returns the files in folders that listing left out, and that get a note.
  default List<String> passedOver() {
    return List.of();
  }

  /// Whether only `inlay-query` can read these listed inputs as a table. It reads Parquet, and
  /// joins files that each have types of their own.
  boolean needEngine(ReadSettings settings);

  /// Files, folders of files, and patterns such as `logs/*.csv`.
  record Named(List<Path> paths) implements Inputs {
    @Override
    public Listed listed() {
      List<String> passedOver = new ArrayList<>();
      return new Listed(InputFile.list(paths, passedOver), passedOver, paths);
    }

    @Override
    public boolean needEngine(ReadSettings settings) {
      return listed().needEngine(settings);
    }
  }

  /// The files that some paths stand for.
  ///
  /// @param paths as they were named
  record Listed(List<InputFile> files, List<String> passedOver, List<Path> paths)
      implements Inputs {
    @Override
    public boolean needEngine(ReadSettings settings) {
      InputFile first = files.getFirst();
      if (files.size() == 1
          && first.folderValues().isEmpty()
          && settings.filenameColumn() == null) {
        return first.binaryFormat(settings) == Format.PARQUET;
      }
      for (InputFile file : files) {
        if (file.hasOwnTypes(settings)) {
          return true;
        }
      }
      return false;
    }
  }

  record Streamed(PushbackInputStream stream, String name) implements Inputs {
    public static Streamed of(InputStream stream, String name) {
      return new Streamed(new PushbackInputStream(stream, Signature.BYTES), name);
    }

    /// Returns null for text.
    public @Nullable Format binaryFormat(ReadSettings settings) {
      try {
        byte[] head = stream.readNBytes(Signature.BYTES);
        stream.unread(head);
        return Signature.formatOf(head, name, settings.format());
      } catch (IOException e) {
        throw Failures.io("read", name, e);
      }
    }

    @Override
    public boolean needEngine(ReadSettings settings) {
      Format format = binaryFormat(settings);
      return format == Format.PARQUET
          || (format != null && format != Format.XLSX && settings.filenameColumn() != null);
    }
  }
}
