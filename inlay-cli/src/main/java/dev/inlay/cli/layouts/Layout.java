package dev.inlay.cli.layouts;

import dev.inlay.Format;
import dev.inlay.JsonShape;
import dev.inlay.ReadOptions;
import dev.inlay.WriteOptions;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// A way to store a table, with the options that `convert` has by default.
public enum Layout {
  CSV("CSV", Format.CSV, null),
  JSON_OBJECTS("JSON objects", Format.JSON, JsonShape.OBJECTS),
  JSON_ARRAYS("JSON arrays", Format.JSON, JsonShape.ARRAYS),
  JSON_COLUMNS("JSON columns", Format.JSON, JsonShape.COLUMNS),
  FIXED_WIDTH("fixed-width", Format.FWF, null),
  AVRO("Avro", Format.AVRO, null),
  SQLITE("SQLite", Format.SQLITE, null),
  ARROW("Arrow", Format.ARROW, null),
  PARQUET("Parquet", Format.PARQUET, null);

  public final String title;
  final Format format;
  private final @Nullable JsonShape shape;

  Layout(String title, Format format, @Nullable JsonShape shape) {
    this.title = title;
    this.format = format;
    this.shape = shape;
  }

  /// What `--only` and JSON call it.
  public String key() {
    return title.toLowerCase(Locale.ROOT).replace(' ', '-');
  }

  /// Whether a reader must find the types from the values.
  boolean lacksTypes() {
    return format == Format.CSV || format == Format.JSON;
  }

  WriteOptions writing() {
    return format == Format.SQLITE
        ? WriteOptions.defaults().withKey(Sampler.KEY)
        : shape == null ? WriteOptions.defaults() : WriteOptions.defaults().withShape(shape);
  }

  /// Says how the file is laid out, so that no row of it is taken for a title or for padding.
  ReadOptions.Builder reading() {
    ReadOptions.Builder options = ReadOptions.builder();
    return shape != null
        ? options.shape(shape)
        : format == Format.CSV
            ? options.delimiter(',').skip(0).headerRows(1).keepEmptyRows(true)
            : options;
  }
}
