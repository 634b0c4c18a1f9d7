package dev.inlay;

import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.pipeline.Engine;
import dev.inlay.internal.pipeline.Export;
import dev.inlay.internal.pipeline.Inputs;
import dev.inlay.internal.pipeline.Jobs;
import dev.inlay.internal.pipeline.Profiles;
import dev.inlay.internal.pipeline.Selection;
import dev.inlay.internal.pipeline.Wanted;
import java.io.OutputStream;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;

/// A conversion that is being set up. Nothing happens until `to` is called.
///
/// Rows are filtered, sorted and cut in that order, and then the columns are selected. Filtering,
/// sorting, cutting and reading Parquet need `inlay-query` on the class path.
public final class Converter {
  private final Inputs inputs;
  private ReadOptions options;
  private WriteOptions writing = WriteOptions.defaults();
  private @Nullable List<String> columns;
  private @Nullable String condition;
  private @Nullable String order;
  private long firstRow = 1;
  private long lastRow = Long.MAX_VALUE;

  Converter(Inputs inputs, ReadOptions options) {
    this.inputs = inputs;
    this.options = options;
  }

  /// Sets how the input is read.
  public Converter with(ReadOptions options) {
    this.options = options;
    return this;
  }

  /// Sets how the output is written, in place of all that was said of it before.
  public Converter writing(WriteOptions writing) {
    this.writing = writing;
    return this;
  }

  /// Short for [WriteOptions#withCompression].
  public Converter compression(Compression compression) {
    return writing(writing.withCompression(compression));
  }

  /// Short for [WriteOptions#withRowGroupRows].
  public Converter rowGroupRows(int rows) {
    return writing(writing.withRowGroupRows(rows));
  }

  /// Short for [WriteOptions#withRowGroupBytes].
  public Converter rowGroupBytes(long bytes) {
    return writing(writing.withRowGroupBytes(bytes));
  }

  /// Short for [WriteOptions#withOverwrite].
  public Converter overwrite(boolean overwrite) {
    return writing(writing.withOverwrite(overwrite));
  }

  /// Keeps these columns, in this order; the others are not parsed (`--select`).
  public Converter select(String... names) {
    if (names.length == 0 || !ColumnNames.unique(List.of(names)).equals(List.of(names))) {
      throw Failures.usage("--select takes one or more columns, each once.");
    }
    this.columns = List.of(names);
    return this;
  }

  /// Keeps the rows for which an SQL condition is true (`--where`).
  public Converter where(String sql) {
    this.condition = sql;
    return this;
  }

  /// Sorts as SQL's `ORDER BY` does, as in `year desc, title` (`--sort-by`).
  public Converter sortBy(String sql) {
    this.order = sql;
    return this;
  }

  /// Keeps the rows from `first` to `last`, both included and counted from 1 (`--rows`).
  public Converter rows(long first, long last) {
    Selection.requireRows(first, last);
    this.firstRow = first;
    this.lastRow = last;
    return this;
  }

  /// Writes the file. It appears whole or not at all, and a file that it replaces stays until then.
  public Conversion to(Path output) {
    return to(Export.to(output, writing));
  }

  /// Writes to a stream, which is left open. Parquet is written once it is whole, and text as it is
  /// made.
  public Conversion to(OutputStream output) {
    return to(Export.to(output, writing));
  }

  /// For Inlay's own modules, and no part of the API.
  public Conversion to(Export export) {
    try (export) {
      return run(export);
    }
  }

  /// Writes nothing, and returns a summary of each column that would be written (`inlay profile`).
  public Profile profile() {
    Inputs listed = inputs.listed();
    boolean hasAllRows = !selection().picksRows();
    return Profiles.of(this::to, hasAllRows ? listed.files() : List.of(), options.settings());
  }

  private Selection selection() {
    return new Selection(columns, condition, order, firstRow, lastRow);
  }

  private Conversion run(Export export) {
    Selection selection = selection();
    Source source = new Source(inputs, options).listed();
    ReadSettings seeking =
        selection.cutsRows() && condition == null && order == null
            ? Jobs.seeking(source.inputs(), source.settings(), firstRow, lastRow)
            : null;
    if (seeking == null && (selection.picksRows() || source.needsEngine())) {
      return Engine.load().convert(source, selection, export);
    }
    Wanted wanted = columns == null ? Wanted.ALL : Wanted.exactly(columns);
    return Jobs.convert(
            source.inputs(), seeking != null ? seeking : source.settings(), wanted, export)
        .conversion();
  }
}
