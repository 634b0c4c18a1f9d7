package dev.inlay;

import dev.inlay.internal.io.Codec;
import org.jspecify.annotations.Nullable;

/// The format of an input or an output.
public enum Format {
  /// Delimited text. It is read with the separator found from the content, and written with commas.
  CSV,
  /// Text delimited by tabs.
  TSV,
  /// JSON. It is read in any shape, and written as an array of objects.
  JSON,
  /// One JSON value per row; a lone object is never unwrapped.
  JSONL,
  /// Parquet. Reading it needs `inlay-query` on the class path.
  PARQUET;

  /// Returns the format that an output of this name gets, or null if its ending names none.
  public static @Nullable Format ofOutput(String fileName) {
    return switch (Codec.innerExtension(fileName)) {
      case "csv" -> CSV;
      case "tsv", "tab" -> TSV;
      case "json" -> JSON;
      case "jsonl", "ndjson" -> JSONL;
      case "parquet", "parq", "pq" -> PARQUET;
      default -> null;
    };
  }
}
