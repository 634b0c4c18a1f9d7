package dev.inlay.internal.dataset;

import dev.inlay.Column;
import dev.inlay.DataType;
import dev.inlay.DataType.Scalar;
import dev.inlay.InlayException;
import dev.inlay.internal.batch.Types;
import dev.inlay.internal.common.ColumnNames;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Json;
import dev.inlay.internal.common.TypeNames;
import dev.inlay.internal.common.Words;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import tools.jackson.core.JacksonException;

/// A column whose values are in the names of folders, as each file's metadata records it.
///
/// @param position its place among all the table's columns, counted from 0
public record PartitionColumn(String name, DataType type, int position) {
  public static final String KEY = "inlay.partitions";

  /// Finds the columns that `--partition-by` names.
  static List<PartitionColumn> among(List<Column> columns, List<String> names) {
    List<PartitionColumn> found = new ArrayList<>();
    for (String name : names) {
      int position = ColumnNames.positionOf("--partition-by", name, columns);
      Column column = columns.get(position);
      if (Types.isNested(column.type())
          || column.type() == Scalar.JSON
          || column.type() == Scalar.BINARY
          || column.name().isEmpty()) {
        throw Failures.usage(
            "--partition-by names "
                + Words.quote(name)
                + ", which is "
                + TypeNames.outline(column.type())
                + ". A folder's name holds text, a number, a bool or a time.");
      }
      found.add(new PartitionColumn(column.name(), column.type(), position));
    }
    if (found.size() == columns.size()) {
      throw Failures.usage("--partition-by names every column, which leaves none for the files.");
    }
    return found;
  }

  public static String toJson(List<PartitionColumn> columns) {
    StringJoiner json = new StringJoiner(",", "[", "]");
    for (PartitionColumn column : columns) {
      json.add(
          "{\"name\":"
              + Words.jsonString(column.name)
              + ",\"type\":\""
              + column.type
              + "\",\"position\":"
              + column.position
              + "}");
    }
    return json.toString();
  }

  /// Returns the columns that a file's metadata records, if it does.
  public static List<PartitionColumn> in(Map<String, String> metadata) {
    List<PartitionColumn> columns = new ArrayList<>();
    try {
      for (Json column : Json.parse(metadata.getOrDefault(KEY, "")).items()) {
        columns.add(
            new PartitionColumn(
                column.text("name"),
                DataType.parse(column.text("type")),
                Integer.parseUnsignedInt(column.text("position"))));
      }
      return columns;
    } catch (JacksonException | NumberFormatException | InlayException _) {
      // Then Inlay has not written it.
      return List.of();
    }
  }
}
