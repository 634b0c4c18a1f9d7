package dev.inlay.query.internal.tables;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.Format;
import dev.inlay.Inlay;
import dev.inlay.Schema;
import dev.inlay.WriteOptions;
import dev.inlay.internal.common.Words;
import dev.inlay.query.internal.common.Json;
import dev.inlay.query.internal.common.SqlText;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;

/// The columns that `key=value` folders add to Parquet files. They go through the reader of text,
/// so that they get the types that they would have beside CSV files.
final class FolderColumns {
  private FolderColumns() {}

  /// Returns for each set of folder values the SQL for each of them, by its key.
  static List<Map<String, String>> expressionsOf(List<Map<String, String>> folders) {
    if (folders.stream().allMatch(Map::isEmpty)) {
      return folders;
    }
    StringBuilder lines = new StringBuilder();
    for (Map<String, String> values : folders) {
      StringJoiner row = new StringJoiner(",", "{", "}\n");
      values.forEach(
          (key, value) ->
              row.add(
                  Words.jsonString(key)
                      + ":"
                      + (value.isEmpty() ? "null" : Words.jsonString(value))));
      lines.append(row);
    }
    ByteArrayOutputStream typed = new ByteArrayOutputStream();
    Schema schema =
        Inlay.read(new ByteArrayInputStream(lines.toString().getBytes(UTF_8)), "folders.jsonl")
            .convert()
            .writing(WriteOptions.defaults().withFormat(Format.JSONL))
            .to(typed)
            .schema();
    List<Map<String, String>> expressions = new ArrayList<>();
    for (String line : typed.toString(UTF_8).lines().toList()) {
      Json row = Json.parse(line);
      Map<String, String> cells = new LinkedHashMap<>();
      for (Column column : schema.columns()) {
        String value = row.has(column.name()) ? SqlText.literal(row.text(column.name())) : "NULL";
        cells.put(column.name(), value + "::" + sqlName(column.type()));
      }
      expressions.add(cells);
    }
    return expressions;
  }

  /// DuckDB knows the other types of text by Inlay's names.
  private static String sqlName(DataType type) {
    return type == Scalar.STRING ? "VARCHAR" : type.toString();
  }
}
