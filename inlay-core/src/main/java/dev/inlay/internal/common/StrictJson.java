package dev.inlay.internal.common;

import tools.jackson.core.JacksonException;
import tools.jackson.core.JsonParser;
import tools.jackson.core.ObjectReadContext;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonReadFeature;

/// DuckDB's JSON type also holds `[1,]` and `nan`, which would spoil a whole JSON output.
public final class StrictJson {
  /// `NaN` and `Infinity` stay, as Inlay reads them.
  private static final JsonFactory FACTORY =
      JsonFactory.builder()
          .enable(JsonReadFeature.ALLOW_NON_NUMERIC_NUMBERS)
          .streamReadConstraints(
              StreamReadConstraints.builder()
                  .maxNumberLength(Integer.MAX_VALUE)
                  .maxNameLength(Integer.MAX_VALUE)
                  .build())
          .build();

  private StrictJson() {}

  public static boolean isValid(byte[] text, int start, int end) {
    try (JsonParser json =
        FACTORY.createParser(ObjectReadContext.empty(), text, start, end - start)) {
      return json.nextToken() != null && json.skipChildren().nextToken() == null;
    } catch (JacksonException _) {
      return false;
    }
  }
}
