package dev.inlay.cli.show;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import com.samskivert.mustache.Mustache;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.Reader;
import java.io.UncheckedIOException;

/// Fills the templates of HTML pages, which escape every value.
final class Page {
  private Page() {}

  /// @param template a resource beside this class, without its ending
  static String of(String template, Object content) {
    try (Reader text = open(template)) {
      return Mustache.compiler()
          .emptyStringIsFalse(true)
          .withLoader(Page::open)
          .compile(text)
          .execute(content);
    } catch (IOException e) {
      throw new UncheckedIOException(e);
    }
  }

  private static Reader open(String name) {
    String file = name.contains(".") ? name : name + ".mustache";
    return new InputStreamReader(requireNonNull(Page.class.getResourceAsStream(file)), UTF_8);
  }

  /// Returns a part of a whole as a CSS percentage without its sign.
  static String percent(double part, double whole) {
    return Double.toString(whole > 0 ? Math.round(1000 * part / whole) / 10.0 : 0);
  }
}
