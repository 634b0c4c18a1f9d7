package dev.inlay.internal.dataset;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.inlay.Format;
import java.net.URLDecoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HexFormat;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/// The names of a dataset's folders and files.
public final class HiveNames {
  /// What Hive and Spark write for null.
  public static final String NULL = "__HIVE_DEFAULT_PARTITION__";

  /// What Hive escapes, and what Windows does not allow in a name.
  private static final String RESERVED = "\"#%'*/:=?\\{}[]^<>|+";

  private static final Pattern PART =
      Pattern.compile("part-\\d{5,}\\.[a-z]+(\\.(gz|zst|bz2|xz))?(\\.schema\\.json)?");

  private HiveNames() {}

  /// Returns the folder of a value. Text beyond ASCII stays as it is, since Spark would decode each
  /// of its bytes as a character.
  ///
  /// @param escapesLetters for a file system that takes two values for one name
  public static String folder(String column, @Nullable String value, boolean escapesLetters) {
    // Readers pass over such names as hidden, and take such values for null.
    String key = escape(column, column.startsWith("_") || column.startsWith("."), false);
    return key
        + "="
        + (value == null
            ? NULL
            : escape(value, value.equals(NULL) || value.equalsIgnoreCase("null"), escapesLetters));
  }

  private static String escape(String text, boolean escapesFirst, boolean escapesAll) {
    StringBuilder name = new StringBuilder();
    for (int at = 0; at < text.length(); at = text.offsetByCodePoints(at, 1)) {
      int c = text.codePointAt(at);
      boolean isTrimmed = at == text.length() - 1 && (c == ' ' || c == '.');
      if (escapesAll
          || (escapesFirst && at == 0)
          || isTrimmed
          || c < ' '
          || c == 0x7f
          || RESERVED.indexOf(c) >= 0) {
        name.append(
            HexFormat.of()
                .withPrefix("%")
                .withUpperCase()
                .formatHex(Character.toString(c).getBytes(UTF_8)));
      } else {
        name.appendCodePoint(c);
      }
    }
    return name.toString();
  }

  /// Reads what stands on either side of a folder's `=`.
  public static String unescape(String name) {
    return name.contains("%")
        ? URLDecoder.decode(
            name.replace("+", "%2B").replaceAll("%(?![0-9a-fA-F]{2})", "%25"), UTF_8)
        : name;
  }

  /// Returns the name of a file, which sorts by its number.
  public static String part(int number, String ending) {
    String digits = Integer.toString(number);
    return "part-" + "0".repeat(Math.max(0, 5 - digits.length())) + digits + ending;
  }

  /// Whether a file or folder is one that writing a dataset, or looking at it, leaves.
  public static boolean isOfDataset(Path path) {
    String name = String.valueOf(path.getFileName());
    return Files.isDirectory(path)
        ? name.indexOf('=') > 0
        : name.equals(".DS_Store")
            || name.equals("_SUCCESS")
            || (PART.matcher(name).matches() && Format.ofOutput(name) != null);
  }
}
