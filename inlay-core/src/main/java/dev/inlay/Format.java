package dev.inlay;

import dev.inlay.internal.io.Codec;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/// The format of an input or an output. Arrow, Avro, SQLite and xlsx need `inlay-formats` on the
/// class path.
public enum Format {
  /// Delimited text. It is read with the separator found from the content, and written with commas.
  CSV,
  /// Text delimited by tabs.
  TSV,
  /// JSON. It is read in any shape, and by default written as an array of objects.
  JSON,
  /// One JSON value per row; a lone object is never unwrapped.
  JSONL,
  /// Parquet. Reading it needs `inlay-query` on the class path.
  PARQUET,
  /// Arrow's IPC file format, also called Feather.
  ARROW,
  /// Arrow's IPC stream format.
  ARROWS,
  /// An Avro container file.
  AVRO,
  /// One table of an SQLite database.
  SQLITE,
  /// One sheet of an Excel workbook.
  XLSX,
  /// Text in columns of fixed widths. It is written with a schema file beside it.
  FWF;

  /// Returns the format that an output of this name gets, or null if its ending names none.
  public static @Nullable Format ofOutput(String fileName) {
    return switch (Codec.innerExtension(fileName)) {
      case "csv" -> CSV;
      case "tsv", "tab" -> TSV;
      case "json" -> JSON;
      case "jsonl", "ndjson" -> JSONL;
      case "parquet", "parq", "pq" -> PARQUET;
      case "arrow", "feather", "ipc" -> ARROW;
      case "arrows" -> ARROWS;
      case "avro" -> AVRO;
      case "sqlite", "sqlite3", "db" -> SQLITE;
      case "xlsx" -> XLSX;
      case "fwf" -> FWF;
      default -> null;
    };
  }

  /// Returns whether files of this format are text, which can be compressed as a whole.
  public boolean isText() {
    return switch (this) {
      case CSV, TSV, JSON, JSONL, FWF -> true;
      case PARQUET, ARROW, ARROWS, AVRO, SQLITE, XLSX -> false;
    };
  }

  /// Returns the usual ending of a file's name without its dot, which `--from` and `--to` take.
  public String extension() {
    return name().toLowerCase(Locale.ROOT);
  }
}
