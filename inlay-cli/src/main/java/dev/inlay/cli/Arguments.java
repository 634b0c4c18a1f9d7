package dev.inlay.cli;

import dev.inlay.Format;
import dev.inlay.InlayException;
import dev.inlay.JsonShape;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ParseResult;

/// What the user gave a command.
record Arguments(ParseResult parsed) {
  List<String> paths() {
    return List.of(parsed.matchedPositionalValue(0, new String[0]));
  }

  @Nullable String word() {
    return parsed.hasMatchedPositional(0) ? parsed.matchedPositionalValue(0, "") : null;
  }

  boolean has(String option) {
    return parsed.hasMatchedOption(option);
  }

  /// Returns the values of an option: none if it is absent, and several only if it is repeatable.
  List<String> values(String option) {
    return has(option) ? parsed.matchedOption(option).stringValues() : List.of();
  }

  String text(String option) {
    return values(option).getLast();
  }

  int number(String option) {
    try {
      return Integer.parseInt(text(option));
    } catch (NumberFormatException _) {
      throw refusal(option, "a whole number");
    }
  }

  char character(String option) {
    return switch (text(option).toLowerCase(Locale.ROOT)) {
      case "\\t", "tab" -> '\t';
      case "space" -> ' ';
      case "comma" -> ',';
      case "point", "dot" -> '.';
      default -> {
        if (text(option).length() != 1) {
          throw refusal(option, "one character");
        }
        yield text(option).charAt(0);
      }
    };
  }

  <E extends Enum<E>> E choice(String option, E[] choices) {
    StringJoiner names = new StringJoiner(", ", "one of ", "");
    for (E choice : choices) {
      if (choice.name().equalsIgnoreCase(text(option))) {
        return choice;
      }
      names.add(choice.name().toLowerCase(Locale.ROOT));
    }
    throw refusal(option, names.toString());
  }

  /// Also takes the other endings of a format's files, such as `feather` and `db`.
  Format format(String option) {
    String name = text(option).toLowerCase(Locale.ROOT);
    Format format =
        name.startsWith("fixed")
            ? Format.FWF
            : name.matches("arrow.?stream")
                ? Format.ARROWS
                : name.contains(".") ? null : Format.ofOutput("." + name);
    if (format == null) {
      throw refusal(option, "one of " + Usage.FORMATS);
    }
    return format;
  }

  JsonShape shape(String option) {
    return text(option).equals("rows") ? JsonShape.ARRAYS : choice(option, JsonShape.values());
  }

  int[] widths(String option) {
    if (!text(option).matches(" *\\d{1,9} *(?:, *\\d{1,9} *)*+")) {
      throw refusal(option, "the characters of each column, as in 10,4,25");
    }
    return Stream.of(text(option).split(",", -1))
        .map(String::strip)
        .mapToInt(Integer::parseInt)
        .toArray();
  }

  /// Splits at commas. A name that has one stands in double quotes, as in CSV and SQL.
  String[] names(String option) {
    List<String> names = new ArrayList<>();
    Matcher name =
        Pattern.compile("\\s*\"((?:[^\"]|\"\")*)\"\\s*(?=,|$)|[^,]+")
            .matcher(String.join(",", values(option)));
    while (name.find()) {
      names.add(name.group(1) != null ? name.group(1).replace("\"\"", "\"") : name.group().strip());
    }
    return names.toArray(new String[0]);
  }

  InlayException refusal(String option, String expected) {
    return Failures.usage(
        option + " takes " + expected + "; not " + Words.quote(text(option)) + ".");
  }

  /// Names inputs for a heading. Their folders stay out of what may be passed on.
  static String titleOf(List<String> inputs) {
    String first =
        inputs.getFirst().equals("-")
            ? "standard input"
            : String.valueOf(Path.of(inputs.getFirst()).toAbsolutePath().normalize().getFileName());
    return inputs.size() == 1 ? first : first + " and " + Words.number(inputs.size() - 1) + " more";
  }
}
