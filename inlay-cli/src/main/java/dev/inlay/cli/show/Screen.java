package dev.inlay.cli.show;

import java.util.ArrayList;
import java.util.List;
import org.jline.utils.AttributedString;

/// The terminal that text is laid out for.
///
/// @param width its columns
public record Screen(int width, boolean hasColor) {
  private static final String CUT = "…";
  private static final String EIGHTHS = " ▏▎▍▌▋▊▉";

  String bold(String text) {
    return style("1", text);
  }

  String dim(String text) {
    return style("2", text);
  }

  String accent(String text) {
    return style("36", text);
  }

  String warning(String text) {
    return style("33", text);
  }

  private String style(String code, String text) {
    return hasColor && !text.isBlank() ? "\u001b[" + code + "m" + text + "\u001b[0m" : text;
  }

  static int widthOf(String text) {
    return text.chars().allMatch(c -> c < 0x300)
        ? text.length()
        : new AttributedString(text).columnLength();
  }

  static String cut(String text, int width) {
    return widthOf(text) <= width ? text : start(text, width - 1) + CUT;
  }

  /// Cuts out the middle, as long names often differ only at their ends.
  static String shorten(String text, int width) {
    int whole = widthOf(text);
    return whole <= width
        ? text
        : start(text, width - 1 - width / 3)
            + CUT
            + new AttributedString(text).columnSubSequence(whole - width / 3 + 1, whole);
  }

  private static String start(String text, int width) {
    return new AttributedString(text).columnSubSequence(0, Math.max(0, width)).toString();
  }

  /// Returns the spaces that bring text to a width.
  static String gap(String text, int width) {
    return " ".repeat(Math.max(0, width - widthOf(text)));
  }

  /// Returns a bar of some columns, to an eighth of one. Anything above zero shows.
  static String bar(double columns) {
    int eighths = columns > 0 ? (int) Math.max(1, Math.round(8 * columns)) : 0;
    return "█".repeat(eighths / 8) + (eighths % 8 == 0 ? "" : EIGHTHS.charAt(eighths % 8));
  }

  /// Breaks text at its spaces. Lines after the first are indented.
  List<String> wrap(String text, int indent) {
    return wrap(List.of(text.split(" ", -1)), " ", 0, indent);
  }

  /// Joins items into as few lines as the width allows, and breaks only one that fits no line.
  List<String> wrap(List<String> items, String separator, int firstIndent, int indent) {
    List<String> lines = new ArrayList<>();
    StringBuilder line = new StringBuilder(" ".repeat(firstIndent));
    boolean isFresh = true;
    for (String item : items) {
      if (!isFresh && widthOf(line + separator + item) > width) {
        lines.add(line.toString());
        line = new StringBuilder(" ".repeat(indent));
        isFresh = true;
      }
      line.append(isFresh ? "" : separator).append(item);
      isFresh = false;
      while (widthOf(line.toString()) > width && width > indent + 2) {
        lines.add(start(line.toString(), width));
        line.replace(0, lines.getLast().length(), " ".repeat(indent));
      }
    }
    lines.add(line.toString());
    return lines;
  }
}
