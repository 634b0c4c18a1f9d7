package dev.inlay.query.internal.tables;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.Format;
import dev.inlay.Inlay;
import dev.inlay.Schema;
import dev.inlay.WriteOptions;
import dev.inlay.internal.common.Json;
import dev.inlay.internal.common.SqlText;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.dataset.HiveNames;
import dev.inlay.internal.dataset.PartitionColumn;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.nio.file.Path;
import java.util.Collection;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;

/// The columns that `key=value` folders add to Parquet files. They have the types that the files
/// record, or else those that they would have beside CSV files.
///
/// Where it can be, a value is an expression of the file's path. Thousands of folders are then one
/// scan, and DuckDB skips the files that a filter rules out.
final class FolderColumns {
  /// As a regular expression. `split_part` would be plainer, but is computed for every row.
  private static final String SEPARATOR = File.separator.replace("\\", "\\\\");

  private final Map<String, DataType> types = new HashMap<>();
  private final Set<String> recordedKeys;
  private final Set<String> keysWithNull = new HashSet<>();

  /// How the values of columns that no file records are spelled once they are typed.
  private final Map<Map<String, @Nullable String>, Json> typed = new HashMap<>();

  FolderColumns(List<Piece> pieces, Collection<PartitionColumn> recorded) {
    for (PartitionColumn column : recorded) {
      types.put(column.name(), column.type());
    }
    recordedKeys = Set.copyOf(types.keySet());
    Set<Map<String, @Nullable String>> untyped = new LinkedHashSet<>();
    for (Piece piece : pieces) {
      piece
          .folderValues()
          .forEach(
              (key, value) -> {
                if (value == null) {
                  keysWithNull.add(key);
                }
              });
      if (!recordedKeys.containsAll(piece.folderValues().keySet())) {
        untyped.add(piece.folderValues());
      }
    }
    if (!untyped.isEmpty()) {
      typeAsText(untyped);
    }
  }

  private void typeAsText(Set<Map<String, @Nullable String>> folders) {
    StringBuilder lines = new StringBuilder();
    for (Map<String, @Nullable String> values : folders) {
      StringJoiner row = new StringJoiner(",", "{", "}\n");
      values.forEach(
          (key, value) ->
              row.add(
                  Words.jsonString(key)
                      + ":"
                      + (value == null ? "null" : Words.jsonString(value))));
      lines.append(row);
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    Schema schema =
        Inlay.read(new ByteArrayInputStream(lines.toString().getBytes(UTF_8)), "folders.jsonl")
            .convert()
            .writing(WriteOptions.defaults().withFormat(Format.JSONL))
            .to(out)
            .schema();
    for (Column column : schema.columns()) {
      types.putIfAbsent(column.name(), column.type());
    }
    Iterator<String> rows = out.toString(UTF_8).lines().iterator();
    for (Map<String, @Nullable String> values : folders) {
      typed.put(values, Json.parse(rows.next()));
    }
  }

  /// Returns the SQL for each folder value of a file, by its key.
  Map<String, String> expressionsOf(Piece piece) {
    Map<String, String> expressions = new LinkedHashMap<>();
    for (Map.Entry<String, @Nullable String> folder : piece.folderValues().entrySet()) {
      String key = folder.getKey();
      String given = folder.getValue();
      Json row =
          recordedKeys.contains(key) || !types.containsKey(key)
              ? null
              : typed.get(piece.folderValues());
      String value = row == null ? given : row.has(key) ? row.text(key) : null;
      boolean isAsNamed =
          piece.isInPlace()
              && Objects.equals(value, given)
              && (value == null || value.indexOf('\ufffd') < 0);
      String cast = "::" + sqlName(types.getOrDefault(key, Scalar.STRING));
      expressions.put(
          key,
          isAsNamed ? decoded(fromPath(piece.parquet(), key), key, cast) : literal(value) + cast);
    }
    return expressions;
  }

  private static String literal(@Nullable String value) {
    return value == null
        ? "NULL"
        : "(" + SqlText.literal(value).replace("\0", "' || chr(0) || '") + ")";
  }

  private static String fromPath(Path file, String key) {
    for (int up = 2; ; up++) {
      String folder = file.getName(file.getNameCount() - up).toString();
      int equals = folder.indexOf('=');
      if (equals > 0 && HiveNames.unescape(folder.substring(0, equals)).equals(key)) {
        String name = "[^" + SEPARATOR + "]*";
        return "regexp_extract("
            + View.PATH
            + ", '=("
            + name
            + ")("
            + SEPARATOR
            + name
            + "){"
            + (up - 1)
            + "}$', 1)";
      }
    }
  }

  /// Functions of a path are computed once for a chunk of rows, but what comes out of a `CASE` for
  /// each.
  private String decoded(String named, String key, String cast) {
    String value = "url_decode(" + named + ")" + cast;
    return keysWithNull.contains(key)
        ? "CASE WHEN " + named + " <> '" + HiveNames.NULL + "' THEN " + value + " END"
        : value;
  }

  /// Returns the SQL for the name of a piece's input.
  static String filenameOf(Piece piece) {
    String absolute = piece.parquet().toAbsolutePath().toString();
    return piece.isInPlace()
        ? View.PATH
            + "["
            + (absolute.codePointCount(0, absolute.length() - piece.name().length()) + 1)
            + ":]"
        : literal(piece.name());
  }

  /// DuckDB knows the other types by Inlay's names, but counts an integer's size in bytes.
  private static String sqlName(DataType type) {
    return type == Scalar.INT8
        ? "TINYINT"
        : type == Scalar.FLOAT32 ? "FLOAT" : type == Scalar.STRING ? "VARCHAR" : type.toString();
  }
}
