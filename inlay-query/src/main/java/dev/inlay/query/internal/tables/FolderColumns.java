package dev.inlay.query.internal.tables;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.Format;
import dev.inlay.Inlay;
import dev.inlay.WriteOptions;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Json;
import dev.inlay.internal.common.NoteKind;
import dev.inlay.internal.common.Notes;
import dev.inlay.internal.common.SqlText;
import dev.inlay.internal.common.Words;
import dev.inlay.internal.dataset.HiveNames;
import dev.inlay.internal.dataset.PartitionColumn;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.File;
import java.nio.file.Path;
import java.util.HashSet;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/// The columns that `key=value` folders add to Parquet files. They have the types that all the
/// files record, or else those that they would have beside CSV files.
///
/// Where it can be, a value is an expression of the file's path. Thousands of folders are then one
/// scan, and DuckDB skips the files that a filter rules out.
final class FolderColumns {
  /// As a regular expression. `split_part` would be plainer, but is computed for every row.
  private static final String SEPARATOR = File.separator.replace("\\", "\\\\");

  /// By the keys in lower case.
  private final Map<String, Key> keys = new LinkedHashMap<>();

  /// What the folders of one key have.
  private static final class Key {
    /// What each file records, with null for one that does not.
    final Set<@Nullable DataType> recorded = new HashSet<>();

    /// Each value as it is named, and as it is spelled once it is typed.
    final Map<String, @Nullable String> values = new LinkedHashMap<>();

    DataType type = Scalar.STRING;
    boolean hasNull;
  }

  /// @param recorded for each piece, what its footer says
  FolderColumns(List<Piece> pieces, List<List<PartitionColumn>> recorded, Notes notes) {
    Map<Key, String> names = new LinkedHashMap<>();
    for (int i = 0; i < pieces.size(); i++) {
      for (Map.Entry<String, @Nullable String> folder : pieces.get(i).folderValues().entrySet()) {
        Key key = keys.computeIfAbsent(ColumnNames.fold(folder.getKey()), _ -> new Key());
        names.putIfAbsent(key, folder.getKey());
        key.recorded.add(typeOf(folder.getKey(), recorded.get(i)));
        String value = folder.getValue();
        key.hasNull |= value == null;
        if (value != null) {
          key.values.put(value, value);
        }
      }
    }
    names.forEach((key, name) -> settle(key, name, notes));
  }

  private static @Nullable DataType typeOf(String key, List<PartitionColumn> recorded) {
    for (PartitionColumn column : recorded) {
      if (column.name().equals(key)) {
        return column.type();
      }
    }
    return null;
  }

  /// Where files disagree, a cast to the type of one could change the values of another.
  private static void settle(Key key, String name, Notes notes) {
    DataType agreed = key.recorded.size() == 1 ? key.recorded.iterator().next() : null;
    if (agreed != null) {
      key.type = agreed;
    } else if (!key.recorded.contains(Scalar.STRING) && !key.values.isEmpty()) {
      typeAsText(key);
    }
    if (key.values.containsValue(null)) {
      notes.addColumn(NoteKind.NULL_WORDS, name, "in the names of folders");
    }
  }

  private static void typeAsText(Key key) {
    StringBuilder lines = new StringBuilder();
    for (String value : key.values.keySet()) {
      lines.append("{\"value\":").append(Words.jsonString(value)).append("}\n");
    }
    ByteArrayOutputStream out = new ByteArrayOutputStream();
    key.type =
        Inlay.read(new ByteArrayInputStream(lines.toString().getBytes(UTF_8)), "folders.jsonl")
            .convert()
            .writing(WriteOptions.defaults().withFormat(Format.JSONL))
            .to(out)
            .schema()
            .columns()
            .getFirst()
            .type();
    Iterator<String> rows = out.toString(UTF_8).lines().iterator();
    for (Map.Entry<String, @Nullable String> value : key.values.entrySet()) {
      Json row = Json.parse(rows.next());
      value.setValue(row.has("value") ? row.text("value") : null);
    }
  }

  /// Returns the SQL for each folder value of a file, by its key.
  Map<String, String> expressionsOf(Piece piece) {
    Map<String, String> expressions = new LinkedHashMap<>();
    for (Map.Entry<String, @Nullable String> folder : piece.folderValues().entrySet()) {
      Key key = requireNonNull(keys.get(ColumnNames.fold(folder.getKey())));
      String named = folder.getValue();
      String value = named == null ? null : key.values.get(named);
      boolean isAsNamed =
          Objects.equals(value, named) && (value == null || value.indexOf('\ufffd') < 0);
      expressions.put(
          folder.getKey(),
          isAsNamed
              ? decoded(fromPath(piece.parquet(), folder.getKey()), key)
              : cast(literal(value), key.type));
    }
    return expressions;
  }

  private static String literal(@Nullable String value) {
    return value == null
        ? "NULL"
        : "(" + SqlText.literal(value).replace("\0", "' || chr(0) || '") + ")";
  }

  private static String fromPath(Path file, String key) {
    for (int below = 1; ; below++) {
      String folder = file.getName(file.getNameCount() - 1 - below).toString();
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
            + below
            + "}$', 1)";
      }
    }
  }

  /// Functions of a path are computed once for a chunk of rows, but what comes out of a `CASE` for
  /// each.
  private static String decoded(String named, Key key) {
    String value = cast("url_decode(" + named + ")", key.type);
    return key.hasNull
        ? "CASE WHEN " + named + " <> '" + HiveNames.NULL + "' THEN " + value + " END"
        : value;
  }

  /// DuckDB takes no plus before a year past 9999. It knows most types by Inlay's names, but counts
  /// an integer's size in bytes.
  private static String cast(String text, DataType type) {
    if (type == Scalar.STRING) {
      return text + "::VARCHAR";
    }
    return "ltrim("
        + text
        + ", '+')::"
        + (type == Scalar.INT8 ? "TINYINT" : type == Scalar.FLOAT32 ? "FLOAT" : type);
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
}
