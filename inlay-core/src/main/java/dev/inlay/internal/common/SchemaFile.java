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
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/// The file that `inlay schema --json` prints and `--schema` reads. Users keep these, so every
/// released version must stay readable.
public final class SchemaFile {
  private static final int VERSION = 1;

  private static final class Indented extends ObjectWriteContext.Base {
    @Override
    public PrettyPrinter getPrettyPrinter() {
      Separators separators =
          Separators.createDefaultInstance().withObjectNameValueSpacing(Separators.Spacing.AFTER);
      return new DefaultPrettyPrinter(separators)
          .withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE);
    }
  }

  private SchemaFile() {}

  public static String format(Schema schema) {
    StringWriter text = new StringWriter();
    try (JsonGenerator json = new JsonFactory().createGenerator(new Indented(), text)) {
      json.writeStartObject();
      json.writeNumberProperty("version", VERSION);
      json.writeNumberProperty("rows", schema.rows());
      writeColumns(json, "columns", schema.columns());
      json.writeEndObject();
    }
    return text.toString();
  }

  private static void writeColumns(JsonGenerator json, String key, List<Column> columns) {
    json.writeArrayPropertyStart(key);
    for (Column column : columns) {
      json.writeStartObject();
      json.writeStringProperty("name", column.name());
      json.writeStringProperty("type", TypeNames.outline(column.type()));
      json.writeNumberProperty("nulls", column.nulls());
      if (column.reason() != null) {
        json.writeStringProperty("reason", column.reason());
      }
      List<Column> fields = TypeNames.fieldsWithin(column.type());
      if (!fields.isEmpty()) {
        writeColumns(json, "fields", fields);
      }
      json.writeEndObject();
    }
    json.writeEndArray();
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
