package dev.inlay.internal.typing;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.common.ReadSettings;
import dev.inlay.internal.text.ColumnPath;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// The typing options, ready to apply.
public final class ValueRules {
  private final ReadSettings.Typing options;
  private final Map<String, DateFormat> dateFormats = new HashMap<>();
  private final byte[][] nullTokens;
  private final ColumnPath root;

  public ValueRules(ReadSettings.Typing options) {
    this.options = options;
    this.root = ColumnPath.root(options);
    for (Map.Entry<String, String> format : options.dateFormats().entrySet()) {
      dateFormats.put(format.getKey(), new DateFormat(format.getValue()));
    }
    nullTokens = new byte[options.nullTokens().size()][];
    for (int i = 0; i < nullTokens.length; i++) {
      nullTokens[i] = options.nullTokens().get(i).strip().getBytes(UTF_8);
    }
  }

  public ReadSettings.Typing options() {
    return options;
  }

  /// Whether a type is forced on a top-level column, or on any field of it.
  public boolean forcesWithin(String key) {
    for (String dotted : options.types().keySet()) {
      if (dotted.startsWith(key + ".")) {
        return true;
      }
    }
    return root.field(key).forced() != null;
  }

  @Nullable DateFormat dateFormat(ColumnPath path) {
    return dateFormats.getOrDefault(path.dotted(), dateFormats.get(ReadSettings.EVERY_COLUMN));
  }

  boolean hasOwnDateFormat(ColumnPath path) {
    return dateFormats.containsKey(path.dotted());
  }

  /// Whether some null token could stand in JSON without quotes.
  boolean hasBareNullToken() {
    return options.nullTokens().stream()
        .anyMatch(token -> token.matches("-?(\\d[\\d.eE+-]*|Infinity)|true|false|NaN"));
  }

  boolean hasNullTokens() {
    return nullTokens.length > 0;
  }

  boolean isNullToken(byte[] text, int start, int end) {
    for (byte[] token : nullTokens) {
      if (Arrays.equals(token, 0, token.length, text, start, end)) {
        return true;
      }
    }
    return false;
  }

  boolean decimalMarkIs(char mark) {
    Character chosen = options.decimalMark();
    return chosen != null && chosen == mark;
  }
}
