package dev.inlay.formats.internal.xlsx;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.internal.bytes.ByteBuilder;
import dev.inlay.internal.bytes.Swar;
import java.util.HexFormat;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// Text as a workbook spells it, where `_x0007_` stands for a character that XML cannot hold.
final class CellText {
  private static final Pattern ESCAPE = Pattern.compile("_x([0-9a-fA-F]{4})_");

  private CellText() {}

  static String unescape(String stored) {
    return stored.contains("_x")
        ? ESCAPE
            .matcher(stored)
            .replaceAll(
                found ->
                    Matcher.quoteReplacement(
                        String.valueOf((char) Integer.parseInt(found.group(1), 16))))
        : stored;
  }

  static String escape(String text) {
    ByteBuilder out = new ByteBuilder();
    byte[] bytes = text.getBytes(UTF_8);
    escape(Swar.padded(bytes), bytes.length, out);
    return out.toString();
  }

  /// Writes the start of a padded buffer as the content of an element or attribute.
  static void escape(byte[] text, int length, ByteBuilder out) {
    int pending = 0;
    for (int at = 0; at < length; at++) {
      String escape = escapeAt(text, at, length);
      if (escape != null) {
        out.writePadded(text, pending, at);
        out.write(escape);
        at += text[at] < 0 ? 2 : 0;
        pending = at + 1;
      }
    }
    out.writePadded(text, pending, length);
  }

  private static @Nullable String escapeAt(byte[] text, int at, int length) {
    return switch (text[at]) {
      case '<' -> "&lt;";
      case '>' -> "&gt;";
      case '&' -> "&amp;";
      case '"' -> "&quot;";
      case '\r' -> "&#13;";
      case '\n', '\t' -> null;
      // The underscore that would close an escape may be the start of a real one.
      case '_' ->
          at + 6 < length
                  && text[at + 1] == 'x'
                  && ESCAPE.matcher(new String(text, at, 6, ISO_8859_1) + "_").matches()
              ? "_x005F_"
              : null;
      case (byte) 0xef ->
          text[at + 1] == (byte) 0xbf && (text[at + 2] & 0xfe) == 0xbe
              ? (text[at + 2] & 1) == 0 ? "_xFFFE_" : "_xFFFF_"
              : null;
      default ->
          text[at] >= 0 && text[at] < ' '
              ? "_x00" + HexFormat.of().withUpperCase().toHexDigits(text[at]) + "_"
              : null;
    };
  }
}
