package dev.inlay.internal.common;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.Format;
import dev.inlay.JsonShape;
import dev.inlay.Progress;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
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

  /// Spells everything that can change a result. The hashes tell apart lists that print alike.
  public String fingerprint() {
    return Arrays.asList(format, encoding, headerRows, delimited, json, typing)
        + " "
        + typing.nullTokens.hashCode()
        + " "
        + typing.types.keySet().hashCode()
        + " "
        + typing.dateFormats.hashCode();
  }

  /// Whether anything is set that only text can make use of.
  public boolean hasTextOptions() {
    boolean typed =
        !typing.types.isEmpty() || !typing.schema.isEmpty() || typing.text || typing.narrow;
    boolean spelled =
        !typing.nullTokens.isEmpty() || typing.decimalMark != null || !typing.dateFormats.isEmpty();
    boolean laidOut =
        headerRows != null
            || delimited.delimiter != null
            || delimited.skip != null
            || delimited.skipLast > 0
            || json.shape != null
            || json.records != null;
    return typed || spelled || laidOut || setsBadRowsAside();
  }

  public boolean setsBadRowsAside() {
    return run.badRows != null;
  }

  public ReadSettings withRangeBytes(long bytes) {
    Run changed = new Run(run.badRows, run.overwriteBadRows, run.threads, bytes, run.progress);
    return new ReadSettings(format, encoding, headerRows, delimited, json, typing, changed);
  }
}
