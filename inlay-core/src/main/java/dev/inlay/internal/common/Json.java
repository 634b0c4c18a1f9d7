package dev.inlay.internal.common;

import java.io.Writer;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.JsonParser;
import tools.jackson.core.JsonToken;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.ObjectWriteContext;
import tools.jackson.core.PrettyPrinter;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.util.DefaultIndenter;
import tools.jackson.core.util.DefaultPrettyPrinter;
import tools.jackson.core.util.Separators;

/// A small JSON document as a tree. A member that is null is absent, and acts like an empty value.
///
/// @param text a scalar as it is spelled; empty for anything else
public record Json(String text, Map<String, Json> members, List<Json> items) {
  public static final Json ABSENT = new Json("", Map.of(), List.of());

  /// DuckDB's own limit of 1,000 nested expressions takes several levels for each.
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .streamReadConstraints(StreamReadConstraints.builder().maxNestingDepth(10_000).build())
          .build();

  public static Json parse(String document) {
    try (JsonParser json = FACTORY.createParser(ObjectReadContext.empty(), document)) {
      return json.nextToken() == null ? ABSENT : read(json);
    }
  }

  public static Json parse(byte[] document) {
    try (JsonParser json = FACTORY.createParser(ObjectReadContext.empty(), document)) {
      return json.nextToken() == null ? ABSENT : read(json);
    }
  }

  private static Json read(JsonParser json) {
    Map<String, Json> members = new LinkedHashMap<>();
    List<Json> items = new ArrayList<>();
    if (json.currentToken() == JsonToken.START_OBJECT) {
      for (String key = json.nextName(); key != null; key = json.nextName()) {
        if (json.nextToken() != JsonToken.VALUE_NULL) {
          members.put(key, read(json));
        }
      }
    } else if (json.currentToken() == JsonToken.START_ARRAY) {
      while (json.nextToken() != JsonToken.END_ARRAY) {
        items.add(read(json));
      }
    } else {
      return json.currentToken() == JsonToken.VALUE_NULL
          ? ABSENT
          : new Json(json.getString(), members, items);
    }
    return new Json("", members, items);
  }

  public static String arrayOf(List<String> texts) {
    StringJoiner array = new StringJoiner(",", "[", "]");
    for (String text : texts) {
      array.add(Words.jsonString(text));
    }
    return array.toString();
  }

  public Json get(String key) {
    return members.getOrDefault(key, ABSENT);
  }

  public boolean has(String key) {
    return members.containsKey(key);
  }

  public String text(String key) {
    return get(key).text;
  }

  public List<String> texts(String key) {
    List<String> texts = new ArrayList<>();
    for (Json item : get(key).items) {
      texts.add(item.text);
    }
    return texts;
  }

  /// Returns the text of a JSON string, or null if this is anything but exactly one.
  public static @Nullable String unquoted(String quoted) {
    try (JsonParser json = FACTORY.createParser(ObjectReadContext.empty(), quoted)) {
      String text = json.nextToken() == JsonToken.VALUE_STRING ? json.getString() : null;
      return json.nextToken() == null ? text : null;
    } catch (JacksonException _) {
      return null;
    }
  }

  public static JsonGenerator indented(Writer text) {
    return FACTORY.createGenerator(new Indented(), text);
  }

  /// Writes an array with an object for each item.
  public static <T> void writeObjects(
      JsonGenerator json, String key, List<T> items, Consumer<T> members) {
    json.writeArrayPropertyStart(key);
    for (T item : items) {
      json.writeStartObject();
      members.accept(item);
      json.writeEndObject();
    }
    json.writeEndArray();
  }

  public static void writeTexts(JsonGenerator json, String key, List<String> texts) {
    json.writeArrayPropertyStart(key);
    texts.forEach(json::writeString);
    json.writeEndArray();
  }

  private static final class Indented extends ObjectWriteContext.Base {
    @Override
    public PrettyPrinter getPrettyPrinter() {
      Separators separators =
          Separators.createDefaultInstance().withObjectNameValueSpacing(Separators.Spacing.AFTER);
      return new DefaultPrettyPrinter(separators)
          .withArrayIndenter(DefaultIndenter.SYSTEM_LINEFEED_INSTANCE);
    }
  }
}
