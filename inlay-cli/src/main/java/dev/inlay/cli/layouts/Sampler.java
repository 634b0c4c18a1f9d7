package dev.inlay.cli.layouts;

import dev.inlay.Conversion;
import dev.inlay.Format;
import dev.inlay.Schema;
import dev.inlay.Source;
import dev.inlay.WriteOptions;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.io.ScratchFolder;
import dev.inlay.internal.pipeline.InputFile;
import dev.inlay.internal.pipeline.Inputs;
import dev.inlay.query.Workspace;
import java.io.OutputStream;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.nio.file.Path;
import java.util.List;

/// Copies the first rows of an input, or all, to an Arrow file. That is the quickest to read, so
/// writing each layout from it measures the writing.
final class Sampler {
  /// As CSV. Eighty-one processes must each get through this within a minute in all.
  private static final long USUAL_BYTES = 16_000_000;

  /// The column that numbers the rows. An update finds its row by it, and SQLite has it as its key.
  static final String KEY = "inlay_row";

  private static final int PROBED_ROWS = 1000;

  /// @param isWhole whether it has all the rows of the input
  record Sample(Path file, Schema schema, boolean isWhole) {}

  private Sampler() {}

  /// @param rows 0 to choose them by their size
  static Sample take(Source input, long rows, ScratchFolder scratch) {
    Source source = rereadable(input, scratch);
    Path file = scratch.newPath(".arrow");
    try (Workspace workspace =
        Workspace.builder().noCache().threads(source.settings().run().threads()).open()) {
      long wanted = rows > 0 ? rows : usualRows(workspace, source);
      Schema schema =
          (wanted == Long.MAX_VALUE ? workspace.read(source) : workspace.peek(source, wanted))
              .with(KEY, "row_number() OVER ()")
              .write(file)
              .schema();
      if (schema.rows() == 0 || schema.columns().size() == 1) {
        throw Failures.badData("the input", "it has no rows to measure with", "Name one that has");
      }
      return new Sample(file, schema, schema.rows() < wanted);
    }
  }

  private static long usualRows(Workspace workspace, Source source) {
    Conversion probe =
        workspace
            .peek(source, PROBED_ROWS)
            .write(OutputStream.nullOutputStream(), WriteOptions.defaults().withFormat(Format.CSV));
    long rows = Math.max(1, USUAL_BYTES * probe.rows() / Math.max(1, probe.bytesWritten()));
    return BigDecimal.valueOf(rows).round(new MathContext(2, RoundingMode.DOWN)).longValue();
  }

  /// A pipe is copied to a file, as its start is read twice.
  private static Source rereadable(Source source, ScratchFolder scratch) {
    List<InputFile> files = source.inputs().listed().files();
    if (source.inputs() instanceof Inputs.Streamed pipe) {
      return Source.of(
          new Inputs.Named(List.of(scratch.spool(pipe.stream(), pipe.name()))), source.settings());
    }
    if (files.stream().anyMatch(file -> file.size() < 0)) {
      throw Failures.usage("layouts reads its input twice. Give a pipe as -, or save it first.");
    }
    return source;
  }
}
