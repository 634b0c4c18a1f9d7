package dev.inlay.cli;

import dev.inlay.InlayException;
import dev.inlay.internal.common.Failures;
import dev.inlay.internal.common.Words;
import java.util.List;
import java.util.Locale;
import java.util.StringJoiner;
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

  InlayException refusal(String option, String expected) {
    return Failures.usage(
        option + " takes " + expected + "; not " + Words.quote(text(option)) + ".");
  }
}
