package dev.inlay.internal.pipeline;

import java.io.InputStream;
import java.nio.file.Path;
import java.util.List;

/// What the user asked to read.
public sealed interface Inputs {
  /// Files, and folders of files.
  record Named(List<Path> paths) implements Inputs {}

  record Streamed(InputStream stream, String name) implements Inputs {}
}
