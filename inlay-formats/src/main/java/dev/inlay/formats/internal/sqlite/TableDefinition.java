package dev.inlay.formats.internal.sqlite;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.internal.batch.Types;
import dev.inlay.internal.common.FixedLayout;
import dev.inlay.internal.common.SchemaFile;
import dev.inlay.internal.common.SqlText;
import java.util.List;
import java.util.StringJoiner;

/// The statement that creates a table. SQLite keeps it as it is written, so a comment in it can
/// hold the exact types, and no other table is needed for them.
///
/// @param primaryKey the position of that column, or -1
record TableDefinition(List<Column> columns, int primaryKey) {
  private static final String COMMENT = "/* inlay schema ";

  /// @param declaresReals false to leave such columns without a type
  String sql(String table, boolean declaresReals) {
    StringJoiner list = new StringJoiner(",\n  ");
    for (int i = 0; i < columns.size(); i++) {
      String type = declaredType(columns.get(i).type());
      list.add(
          SqlText.name(columns.get(i).name())
              + (declaresReals || !type.equals("REAL") ? " " + type : "")
              + (i == primaryKey ? " PRIMARY KEY" : ""));
    }

    boolean keyIsRowId = primaryKey < 0 || Types.isInteger(columns.get(primaryKey).type());
    return "CREATE TABLE "
        + table
        + " (\n  "
        + commentOf(columns)
        + "\n  "
        + list
        + "\n)"
        + (keyIsRowId ? "" : " WITHOUT ROWID");
  }

  /// Times are ISO 8601 text. A decimal is text too, since SQLite would round it as a number.
  static String declaredType(DataType type) {
    if (!(type instanceof Scalar scalar)) {
      return "TEXT";
    }
    return switch (scalar) {
      case BOOL -> "BOOLEAN";
      case INT8, INT16, INT32, INT64 -> "INTEGER";
      case FLOAT32, DOUBLE -> "REAL";
      case DATE -> "DATE";
      case TIME, TIME_NS -> "TIME";
      case TIMESTAMP, TIMESTAMP_NS, TIMESTAMPTZ, TIMESTAMPTZ_NS -> "DATETIME";
      case STRING, JSON -> "TEXT";
      case BINARY -> "BLOB";
    };
  }

  /// JSON has slashes and line ends only inside strings and between tokens.
  private static String commentOf(List<Column> columns) {
    return COMMENT
        + SchemaFile.format(columns, FixedLayout.UNKNOWN)
            .replace("/", "\\/")
            .replaceAll("\r?\n *", "")
        + " */";
  }

  /// Returns the columns that a statement's comment records.
  static List<Column> recordedIn(String sql) {
    int start = sql.indexOf(COMMENT);
    int end = sql.indexOf("*/", start);
    return start < 0 || end < 0
        ? List.of()
        : SchemaFile.parse(sql.substring(start + COMMENT.length(), end));
  }

  /// Returns a statement that has such a comment, with other columns in it.
  static String recording(String sql, List<Column> columns) {
    int start = sql.indexOf(COMMENT);
    return sql.substring(0, start)
        + commentOf(columns)
        + sql.substring(sql.indexOf("*/", start) + 2);
  }
}
