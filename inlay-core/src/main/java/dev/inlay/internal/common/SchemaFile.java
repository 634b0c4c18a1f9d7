package dev.inlay.internal.common;

import dev.inlay.Column;
import dev.inlay.InlayException;
import dev.inlay.Schema;
import java.io.IOException;
import java.io.StringWriter;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.json.JsonFactory;

/// The file that `inlay schema --json` prints and `--schema` reads. Users keep these, so every
/// released version must stay readable.
public final class SchemaFile {
  private static final int VERSION = 1;

  private SchemaFile() {}

  public static String format(Schema schema) {
    return format(schema.columns(), schema.rows(), true, FixedLayout.UNKNOWN);
  }

  /// Describes columns whose nulls were not counted, and their layout if they have one.
  public static String format(List<Column> columns, FixedLayout layout) {
    FixedLayout.Recorded recorded = layout.recorded();
    return format(columns, recorded == null ? -1 : recorded.rows(), false, layout);
  }

  private static String format(
      List<Column> columns, long rows, boolean hasCounts, FixedLayout layout) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = Json.indented(text)) {
      json.writeStartObject();
      json.writeNumberProperty("version", VERSION);
      if (rows >= 0) {
        json.writeNumberProperty("rows", rows);
      }
      if (layout.recorded() != null) {
        json.writeNumberProperty("line_bytes", layout.recorded().lineBytes());
      }
      writeColumns(json, "columns", columns, hasCounts, layout);
      json.writeEndObject();
    }
    return text.toString();
  }

  private static void writeColumns(
      JsonGenerator json, String key, List<Column> columns, boolean hasCounts, FixedLayout layout) {
    json.writeArrayPropertyStart(key);
    for (int i = 0; i < columns.size(); i++) {
      Column column = columns.get(i);
      json.writeStartObject();
      json.writeStringProperty("name", column.name());
      json.writeStringProperty("type", TypeNames.outline(column.type()));
      if (hasCounts) {
        json.writeNumberProperty("nulls", column.nulls());
      }
      if (hasCounts && column.reason() != null) {
        json.writeStringProperty("reason", column.reason());
      }
      if (layout.recorded() != null) {
        json.writeNumberProperty("width", layout.widths().get(i));
      }
      if (layout.recorded() != null && layout.recorded().quoted().get(i)) {
        json.writeBooleanProperty("quoted", true);
      }
      List<Column> fields = TypeNames.fieldsWithin(column.type());
      if (!fields.isEmpty()) {
        writeColumns(json, "fields", fields, hasCounts, FixedLayout.UNKNOWN);
      }
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  /// Returns the widths in a file that [#read] has taken, if it has any.
  public static FixedLayout readLayout(Path file) {
    try {
      Json document = Json.parse(Files.readAllBytes(file));
      List<Integer> widths = new ArrayList<>();
      List<String> names = new ArrayList<>();
      List<Boolean> quoted = new ArrayList<>();
      for (Json column : document.get("columns").items()) {
        if (column.has("width")) {
          widths.add(Integer.parseInt(column.text("width")));
        }
        names.add(column.text("name"));
        quoted.add(column.text("quoted").equals("true"));
      }
      if (widths.isEmpty()) {
        return FixedLayout.UNKNOWN;
      }
      require(widths.size() == names.size(), "some columns have a \"width\" and some have none.");
      return new FixedLayout(
          FixedLayout.checked(widths),
          new FixedLayout.Recorded(
              names,
              quoted,
              Integer.parseInt("0" + document.text("line_bytes")),
              Long.parseLong("0" + document.text("rows"))));
    } catch (IOException e) {
      throw Failures.io("read", file, e);
    } catch (NumberFormatException _) {
      throw invalid(file, "a width or a count is no whole number.");
    } catch (InlayException e) {
      throw invalid(file, String.valueOf(e.getMessage()));
    }
  }

  /// Reads what a data file holds of such a file. Returns no columns if that is damaged.
  public static List<Column> parse(String document) {
    try (JsonParser json = new JsonFactory().createParser(ObjectReadContext.empty(), document)) {
      return readDocument(json);
    } catch (JacksonException | InlayException _) {
      return List.of();
    }
  }

  public static List<Column> read(Path file) {
    try (JsonParser json =
        new JsonFactory().createParser(ObjectReadContext.empty(), Files.readAllBytes(file))) {
      return readDocument(json);
    } catch (IOException e) {
      throw Failures.io("read", file, e);
    } catch (JacksonException e) {
      String line = e.getLocation() == null ? "" : "line " + e.getLocation().getLineNr() + ": ";
      throw invalid(file, line + e.getOriginalMessage());
    } catch (InlayException e) {
      throw invalid(file, String.valueOf(e.getMessage()));
    }
  }

  private static InlayException invalid(Path file, String problem) {
    return Failures.usage(
        Words.printable(
            file + " is not a schema file as `inlay schema --json` prints it: " + problem));
  }

  private static List<Column> readDocument(JsonParser json) {
    List<Column> columns = List.of();
    require(json.nextToken() == JsonToken.START_OBJECT, "it must be a JSON object.");
    for (String key = json.nextName(); key != null; key = json.nextName()) {
      json.nextToken();
      switch (key) {
        case "version" -> require(json.getIntValue() <= VERSION, "it needs a later Inlay.");
        case "columns" -> columns = readColumns(json);
        default -> json.skipChildren();
      }
    }
    require(!columns.isEmpty(), "it lists no \"columns\".");
    return columns;
  }

  private static List<Column> readColumns(JsonParser json) {
    List<Column> columns = new ArrayList<>();
    Set<String> names = new HashSet<>();
    require(json.currentToken() == JsonToken.START_ARRAY, "columns and fields must be arrays.");
    while (json.nextToken() != JsonToken.END_ARRAY) {
      Column column = readColumn(json);
      require(names.add(column.name()), Words.quote(column.name()) + " is listed twice.");
      columns.add(column);
    }
    return columns;
  }

  private static Column readColumn(JsonParser json) {
    String name = null;
    String type = null;
    List<Column> fields = List.of();
    require(json.currentToken() == JsonToken.START_OBJECT, "each column must be an object.");
    for (String key = json.nextName(); key != null; key = json.nextName()) {
      json.nextToken();
      switch (key) {
        case "name" -> name = json.getString();
        case "type" -> type = json.getString();
        case "fields" -> fields = readColumns(json);
        default -> json.skipChildren();
      }
    }
    if (name == null || type == null) {
      throw Failures.usage("each column needs a \"name\" and a \"type\".");
    }
    return new Column(name, TypeNames.parse(type, fields), 0, null);
  }

  private static void require(boolean holds, String problem) {
    if (!holds) {
      throw Failures.usage(problem);
    }
  }
}
