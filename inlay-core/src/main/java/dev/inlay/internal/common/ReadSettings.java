package dev.inlay.internal.common;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.Format;
import dev.inlay.JsonShape;
import dev.inlay.Progress;
import java.nio.charset.Charset;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.LinkedHashMap;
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
    Run run,
    @Nullable String table,
    @Nullable String sheet,
    FixedLayout fixed,
    @Nullable String filenameColumn,
    Span span) {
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

  /// How values get their types.
  ///
  /// @param isRecorded whether the input itself gave the types, so that unwanted columns need no
  ///   check
  public record Typing(
      Map<String, DataType> types,
      List<Column> schema,
      boolean text,
      boolean narrow,
      List<String> nullTokens,
      @Nullable Character decimalMark,
      Map<String, String> dateFormats,
      boolean isRecorded) {
    public Typing withRecorded(Map<String, DataType> forced, List<Column> listed) {
      return new Typing(
          forced, listed, text, narrow, nullTokens, decimalMark, dateFormats, types.isEmpty());
    }
  }

  /// The rows of a file in which a row's number tells where it is.
  ///
  /// @param lastRow counted from 1, and included
  public record Span(long skippedRows, long lastRow) {
    public static final Span WHOLE = new Span(0, Long.MAX_VALUE);

    public boolean isWhole() {
      return skippedRows == 0 && lastRow == Long.MAX_VALUE;
    }
  }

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
    return Arrays.asList(
            format,
            encoding,
            headerRows,
            delimited,
            json,
            typing,
            table,
            sheet,
            fixed,
            filenameColumn,
            span)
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
        typing.types.keySet().stream().anyMatch(name -> !name.equals(filenameColumn))
            || !typing.schema.isEmpty()
            || typing.text
            || typing.narrow;
    boolean spelled =
        !typing.nullTokens.isEmpty() || typing.decimalMark != null || !typing.dateFormats.isEmpty();
    boolean laidOut =
        setsLines()
            || delimited.delimiter != null
            || json.shape != null
            || json.records != null
            || !fixed.widths().isEmpty();
    return typed || spelled || laidOut || setsBadRowsAside();
  }

  /// Whether an option says which lines are the header, or are left out.
  public boolean setsLines() {
    return headerRows != null || delimited.skip != null || delimited.skipLast > 0;
  }

  public boolean setsBadRowsAside() {
    return run.badRows != null;
  }

  public ReadSettings withRangeBytes(long bytes) {
    return withRun(new Run(run.badRows, run.overwriteBadRows, run.threads, bytes, run.progress));
  }

  public ReadSettings onOneThread() {
    return withRun(new Run(run.badRows, run.overwriteBadRows, 1, run.rangeBytes, run.progress));
  }

  private ReadSettings withRun(Run changed) {
    return new ReadSettings(
        format,
        encoding,
        headerRows,
        delimited,
        json,
        typing,
        changed,
        table,
        sheet,
        fixed,
        filenameColumn,
        span);
  }

  public ReadSettings withTyping(Typing changed) {
    return new ReadSettings(
        format,
        encoding,
        headerRows,
        delimited,
        json,
        changed,
        run,
        table,
        sheet,
        fixed,
        filenameColumn,
        span);
  }

  public ReadSettings withFixed(FixedLayout changed) {
    return new ReadSettings(
        format,
        encoding,
        headerRows,
        delimited,
        json,
        typing,
        run,
        table,
        sheet,
        changed,
        filenameColumn,
        span);
  }

  public ReadSettings withSpan(Span changed) {
    return new ReadSettings(
        format,
        encoding,
        headerRows,
        delimited,
        json,
        typing,
        run,
        table,
        sheet,
        fixed,
        filenameColumn,
        changed);
  }

  /// Names the table of a database or the sheet of a workbook, whichever the input is.
  public ReadSettings withPart(String name) {
    return new ReadSettings(
        format,
        encoding,
        headerRows,
        delimited,
        json,
        typing,
        run,
        name,
        name,
        fixed,
        filenameColumn,
        span);
  }

  /// Returns the settings that read a file with types of its own just as it is.
  public ReadSettings withoutFilename() {
    Map<String, DataType> types = new LinkedHashMap<>(typing.types);
    types.remove(filenameColumn);
    Typing own =
        new Typing(
            types,
            typing.schema,
            typing.text,
            typing.narrow,
            typing.nullTokens,
            typing.decimalMark,
            typing.dateFormats,
            typing.isRecorded);
    return new ReadSettings(
        format, encoding, headerRows, delimited, json, own, run, table, sheet, fixed, null, span);
  }

  public ReadSettings withLayout(@Nullable Integer rows, Delimited changed) {
    return new ReadSettings(
        format,
        encoding,
        rows,
        changed,
        json,
        typing,
        run,
        table,
        sheet,
        fixed,
        filenameColumn,
        span);
  }
}
