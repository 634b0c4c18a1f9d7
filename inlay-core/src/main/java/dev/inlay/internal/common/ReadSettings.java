package dev.inlay.internal.common;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.Format;
import dev.inlay.JsonShape;
import dev.inlay.Progress;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The values behind `ReadOptions`. A null leaves the choice to the input.
public record ReadSettings(
    @Nullable Format format,
    @Nullable Charset encoding,
    @Nullable Integer headerRows,
    Delimited delimited,
    Json json,
    Typing typing,
    Run run) {
  public static final char NO_QUOTE = 0;

  /// The key of the date format that names no column.
  public static final String EVERY_COLUMN = "";

  public record Delimited(
      @Nullable Character delimiter,
      char quote,
      @Nullable Integer skip,
      int skipLast,
      boolean keepEmptyRows) {}

  public record Json(@Nullable JsonShape shape, @Nullable String records) {}

  public record Typing(
      Map<String, DataType> types,
      List<Column> schema,
      boolean text,
      boolean narrow,
      List<String> nullTokens,
      @Nullable Character decimalMark,
      Map<String, String> dateFormats) {}

  /// How the work is done.
  ///
  /// @param rangeBytes the text that one worker takes at a time, or 0 to choose it
  public record Run(
      @Nullable Path badRows,
      boolean overwriteBadRows,
      int threads,
      long rangeBytes,
      @Nullable Progress progress) {}

  public boolean setsBadRowsAside() {
    return run.badRows != null;
  }

  public ReadSettings withRangeBytes(long bytes) {
    Run changed = new Run(run.badRows, run.overwriteBadRows, run.threads, bytes, run.progress);
    return new ReadSettings(format, encoding, headerRows, delimited, json, typing, changed);
  }
}
