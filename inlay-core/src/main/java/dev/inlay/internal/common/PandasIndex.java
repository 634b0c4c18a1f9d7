package dev.inlay.internal.common;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;

/// A named index of evenly spaced integers, which pandas keeps in a file's metadata alone.
public record PandasIndex(String name, long start, long step, long stop) {
  public static final String KEY = "pandas";

  /// Returns null where the metadata has no such index.
  public static @Nullable PandasIndex in(Map<String, String> metadata) {
    String json = metadata.get(KEY);
    try {
      for (Json index :
          json == null ? List.<Json>of() : Json.parse(json).get("index_columns").items()) {
        if (index.text("kind").equals("range") && !index.text("name").isEmpty()) {
          return new PandasIndex(
              index.text("name"),
              Long.parseLong(index.text("start")),
              Long.parseLong(index.text("step")),
              Long.parseLong(index.text("stop")));
        }
      }
    } catch (JacksonException | NumberFormatException _) {
      // Then pandas cannot have written it.
    }
    return null;
  }

  /// Another tool may have changed the rows and kept the metadata.
  public boolean fits(long rows) {
    return step != 0 && Math.ceilDiv(stop - start, step) == rows;
  }

  public String sql() {
    return "(" + start + " + " + step + " * file_row_number)::BIGINT";
  }
}
