package dev.inlay.internal.arrow;

import dev.inlay.internal.common.Json;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/// A column as Arrow types it.
///
/// @param format the type, as the C data interface spells it; for a coded column that of its
///   indexes
/// @param extension the name of an extension type, or for an opaque one its maker's; often empty
/// @param dictionary the type of a coded column's values
public record ArrowField(
    String name,
    String format,
    String extension,
    @Nullable ArrowField dictionary,
    List<ArrowField> children) {

  public static ArrowField structOf(List<ArrowField> fields) {
    return new ArrowField("", "+s", "", null, fields);
  }

  /// Returns the extension type that a field's metadata names, or empty text.
  public static String extensionIn(Map<String, String> metadata) {
    String name = metadata.getOrDefault("ARROW:extension:name", "");
    return name.equals("arrow.opaque")
        ? Json.parse(metadata.getOrDefault("ARROW:extension:metadata", "")).text("type_name")
        : name;
  }

  /// Returns the bytes of each offset of strings or lists.
  public int offsetBytes() {
    return List.of("U", "Z", "+L", "+vL").contains(format) ? Long.BYTES : Integer.BYTES;
  }

  /// Returns the bytes of an integer.
  int integerBytes() {
    return 1 << "csil".indexOf(format.toLowerCase(Locale.ROOT));
  }
}
